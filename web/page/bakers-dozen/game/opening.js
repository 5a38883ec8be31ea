// Put a deal on the table, and keep the page's address and history in step.

import { solve } from "../api.js";
import { ON_THE_TABLE } from "./advice.js";
import { turnedRound } from "./boards/orientation.js";
import { addressOf, findAt, findNew, findUsual, isReversed, namesADeal } from "./deals.js";
import { fire } from "./events.js";
import { loadDay, onFeed, publishedDeal, today } from "./feed.js";
import { amendDeal, hand, jumped, showDeal, takeUp } from "./hand.js";
import { ofDays, winsOf } from "./logic/records.js";
import { matchDays } from "./match-days.js";
import { allFacts, noteOpened } from "./store/facts.js";
import { currentGame, gameOf, savedGame } from "./store/saves.js";
import { SITE } from "./store/storage.js";
import { dealTitle } from "./title.js";
import { dialogs } from "./view/dom.js";
import { returnToGame } from "./view/scrolling.js";
import { announce, post, waitFor } from "./view/strip.js";
import { Refusal, dateText, text } from "./view/words.js";

let openings = 0; // a slow one gives way to any that was asked for after it

export const openDeal = (deal) => openWith(() => ({ deal }), "pushState");
export const openNew = (tier) => openWith(() => findNew(tier), "pushState");

/** Open the game for a visit or a reload, which may be on a later day. */
export function openFirst() {
  const address = location.hash;
  if (namesADeal(address)) return openWith(() => findAt(address));
  return openWith(() => findUsual(savedGame(history.state?.cards) ?? currentGame()));
}

/** Open the game that Back, Forward, a link or a typed address leads to. */
export function openFromHistory() {
  const isAnAnchor = location.hash && !namesADeal(location.hash); // such as an owner's #rules
  if (isAnAnchor) return;
  returnToGame();
  const game = savedGame(history.state?.cards);
  return game ? openWith(() => ({ deal: game.deal })) : openFirst();
}

/** Open the `{ deal, remark }` that `find` gives. `step` names the history's method to use. */
async function openWith(find, step = "replaceState") {
  const opening = ++openings;
  for (const dialog of dialogs) dialog.close();
  try {
    const { deal, remark } = await waitFor(find(), text("open.dealing"));
    if (opening !== openings) return;
    begin(deal, step);
    if (remark) reportOpening(remark);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (opening !== openings) return;
    if (hand.game) writeAddress("replaceState");
    else await beginAnyGame(opening);
    const again = error.mayPass
      ? { label: text("button.tryAgain"), take: () => openWith(find, step) }
      : {};
    reportOpening(error.message, again);
  }
}

function reportOpening(words, offer = {}) {
  post("opening", null); // so that the same failure is told again
  post("opening", { text: words, isDismissible: true, ...offer });
}

/** Begin the usual game, so that a bad address does not leave the table empty. */
async function beginAnyGame(opening) {
  const found = await findUsual(currentGame(), { hasWaited: true }).catch(() => null);
  if (found && opening === openings) begin(found.deal, "replaceState");
}

function begin(deal, step) {
  const game = gameOf(deal);
  const isAnother = game.cards !== hand.game?.cards;
  Object.assign(game.deal, publishedDeal(game.cards));
  takeUp(game, () => announce(text("open.opened", { deal: dealTitle(game.deal) })));
  writeAddress(isAnother ? step : "replaceState");
  if (isAnother) fire("start", game);
  post("reversed", isReversed(game.deal) ? offerToTurn(game) : null);
  settleDay();
  if (!game.deal.par) findPar(game);
  // The day may have been given another deal since this one was saved.
  if (game.deal.date && game.deal.date < today()) loadDay(game.deal.date).catch(() => null);
}

function offerToTurn({ cards, deal }) {
  return {
    text: text("open.reversed"),
    subject: cards,
    label: text("open.turnRound"),
    take: () => openDeal({ columns: turnedRound(deal.columns) }),
    isDismissible: true,
  };
}

/** Note that the daily in hand was opened. If it was won before it was a daily, deal it afresh. */
function settleDay() {
  const { game } = hand;
  const day = game.deal.date;
  if (day === today()) noteOpened(day);
  if (!day || day > today() || !game.isWon) return;
  matchDays();
  const wins = winsOf(allFacts(), game.cards);
  if (!wins.length || ofDays(wins, SITE).some((win) => win.day === day)) return;
  game.restart();
  jumped(() => reportOpening(text("open.afresh", { date: dateText(day) })));
  fire("start", game);
}

/** Write the game's address. Today's is bare, so that a bookmark of it opens each day's deal. */
function writeAddress(step) {
  const { deal, cards } = hand.game;
  const address = deal.date === today() ? location.pathname + location.search : addressOf(deal);
  history[step]({ cards }, "", address);
}

async function findPar({ deal, cards }) {
  const options = { ...ON_THE_TABLE, short: true };
  const { par, shortest } = await solve(deal.columns, options).catch(() => ({}));
  if (par && hand.game.cards === cards && !hand.game.deal.par) amendDeal({ par, shortest });
}

// A deal that was opened by its link may prove to be today's, to have a tier, or to be replaced.
onFeed(() => {
  matchDays();
  if (!hand.game) return;
  const published = publishedDeal(hand.game.cards);
  if (!published) return showDeal();
  amendDeal(published);
  settleDay();
});
