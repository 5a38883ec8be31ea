// Hold the game in hand, and keep the page in step with it.

import { today } from "./feed.js";
import { randomId } from "./logic/game.js";
import { finishingPlays, targetsFor } from "./logic/obvious.js";
import { addFact, factOf } from "./store/facts.js";
import { catchUpClock, makeCurrent, newerThan, save, saveChange } from "./store/saves.js";
import { dealTitle } from "./title.js";
import { byId, setText } from "./view/dom.js";
import { post, say } from "./view/strip.js";
import { hideRefusal } from "./view/refusal.js";
import { draw, drawGame, drawJump, drawTurn } from "./view/table.js";
import { cardName, clockTime, site, text } from "./view/words.js";

export const hand = {
  game: null,
  held: null, // the card that has been picked up
  hint: null, // the move that is marked
  wanted: null, // the suit whose next card is pointed out
  knot: [],
  stopShow: null, // while the solver plays, the function that stops it
  changes: 0, // what was asked or timed before the last change is dropped
};

const listeners = [];

/** Call `listener` whenever the position has changed. */
export const onChange = (listener) => listeners.push(listener);

export const canFinish = () => finishingPlays(hand.game.columns).length > 0;

/** Add a fact about the game as it stands. */
export const record = (kind) => addFact(factOf(kind, hand.game, today()));

export function noteBegun() {
  if (hand.game.isBegun) return;
  hand.game.isBegun = true;
  record("begun");
}

/** Return the sentence for putting the held card back, or "" if none is held. */
export const lettingGo = () => (hand.held ? text("hold.letGo", { card: cardName(hand.held) }) : "");

function currentView() {
  const { game, held, hint, wanted, knot } = hand;
  const [hinted, ...hintedTargets] = hint?.split(">") ?? [];
  const targets = held ? targetsFor(game.columns, held) : hintedTargets;
  return { columns: game.columns, held, mover: held ?? hinted, targets, wanted, knot };
}

export const showClock = () => setText(byId("timer"), clockTime(hand.game.seconds));

function showStatus() {
  const { deal, moves, undone, isWon } = hand.game;
  const score = text(deal.par ? "score.withPar" : "score", { count: moves.length, par: deal.par });
  setText(byId("title"), dealTitle(deal));
  setText(byId("score"), score);
  showClock();
  // A button that was truly disabled would lose the focus.
  const isIdle = {
    undo: !moves.length,
    redo: !undone.length,
    restart: !moves.length,
    hint: isWon,
    showMe: isWon,
  };
  for (const [id, idle] of Object.entries(isIdle)) byId(id).setAttribute("aria-disabled", idle);
}

/** Change what is marked on the table. */
export function mark(marks) {
  Object.assign(hand, marks);
  if (hand.held || hand.hint) hideRefusal();
  draw(currentView());
}

/** Bring the page up to date. `redraw` is given the new view, and `report` says what happened. */
function afterChange(redraw, report) {
  Object.assign(hand, { held: null, hint: null, wanted: null, changes: hand.changes + 1 });
  say("");
  hideRefusal();
  for (const name of ["opening", "restart"]) post(name, null);
  showStatus();
  report();
  redraw(currentView());
  for (const listener of listeners) listener();
}

/** Play a turn. `landed` is called when its last card has. */
export function playTurn(moves, { report, landed }) {
  const { game } = hand;
  const before = game.columns;
  game.play(moves);
  saveChange(game);
  afterChange((next) => drawTurn(before, moves, next, landed), report);
}

/** Save and show a game that has jumped to another position, as by an undo or a restart. */
export function jumped(report) {
  saveChange(hand.game);
  afterChange(drawJump, report);
}

export function takeUp(game, report) {
  // The first game of a visit is just there, so that nobody waits for the page and then for the deal.
  const isDealt = hand.game !== null && !game.turns.length && game.cards !== hand.game.cards;
  game.attempt ||= randomId();
  Object.assign(hand, { game, knot: [] });
  makeCurrent(game);
  afterChange((next) => drawGame(next, { isDealt }), report);
  amendDeal({});
}

/** Add what has been learnt of the deal, such as its par. */
export function amendDeal(parts) {
  Object.assign(hand.game.deal, parts);
  save(hand.game);
  showDeal();
}

/** Show the deal's title and par, which the feed may have changed. */
export function showDeal() {
  showStatus();
  document.title = text("pageTitle", { title: site.title, deal: dealTitle(hand.game.deal) });
}

/** Return whether another tab has played on, and if so show its game. The caller must then stop. */
export function catchUp(message = "otherTab") {
  if (!hand.game) return false;
  catchUpClock(hand.game);
  const newer = newerThan(hand.game);
  if (!newer) return false;
  newer.attempt ||= hand.game.attempt; // a page of an earlier release saves none
  hand.game = newer;
  afterChange(drawJump, () => say(text(message)));
  return true;
}
