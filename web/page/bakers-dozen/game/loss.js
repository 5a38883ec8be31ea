// Notice that a game is lost, and name the move that lost it.

import { adviceOn } from "./advice.js";
import { isReversed } from "./deals.js";
import { fire } from "./events.js";
import { hand, mark, onChange } from "./hand.js";
import { startsWith } from "./logic/game.js";
import { smallestKnot } from "./logic/knot.js";
import { settings } from "./store/settings.js";
import { frameDrawn } from "./view/dom.js";
import { announce, post } from "./view/strip.js";
import { cardList, moveText, text } from "./view/words.js";

// Every game of these `cards` that begins with these `moves` is lost. So an undo that stays among
// them needs no solver, and the notice does not blink.
let loss = null;
let offers = null;

/** Look for a loss at each change. `given` has the notice's `goBack(mistake)` and `newGame()`. */
export function watchForLosses(given) {
  offers = given;
  onChange(lookForLoss);
}

export function forgetLoss() {
  loss = null;
  lookForLoss();
}

async function lookForLoss() {
  const { game, changes } = hand;
  if (loss && !(loss.cards === game.cards && startsWith(game.moves, loss.moves))) loss = null;
  showLoss();
  if (loss?.isExplained || game.isWon || !(loss || settings().warnOfLoss)) return;
  await frameDrawn(); // on a small processor, the solver would hold the move up
  if (changes !== hand.changes) return;
  // A solver that fails is reported when a hint is asked for.
  const advice = await adviceOn(game).catch(() => null);
  if (advice && changes === hand.changes) learnOfLoss(advice);
}

/** Take in the solver's advice on the game in hand. */
export function learnOfLoss({ verdict, mistake, lost_from_start: isFromStart }) {
  if (verdict !== "unwinnable") return;
  const { cards, moves } = hand.game;
  const count = isFromStart ? 0 : (mistake?.number ?? moves.length);
  // A board that looks reversed has its own notice, and to call it lost would only mislead.
  if (count === 0 && isReversed(hand.game.deal)) return;
  if (!loss) fire("lost", hand.game);
  const isExplained = Boolean(isFromStart || mistake);
  loss = { cards, moves: moves.slice(0, count), mistake, isExplained };
  showLoss();
}

function showLoss() {
  const knot = loss ? smallestKnot(hand.game.columns) : [];
  const isNewKnot = knot.join() !== hand.knot.join();
  if (isNewKnot) mark({ knot });
  post("lost", loss && noticeOf(loss, knot));
  if (isNewKnot && knot.length)
    announce(text("lost.stuck", { count: knot.length, cards: cardList(knot) }));
}

function noticeOf({ moves, mistake }, knot) {
  const brief = text(moves.length ? "lost.unexplained" : "lost.fromStart");
  const sentences = [
    mistake ? moveText("lost.by", mistake.move, { number: mistake.number }) : brief,
  ];
  if (knot.length) sentences.push(text("lost.knot", { count: knot.length }));
  const offer = mistake
    ? { label: text("lost.goBack"), take: () => offers.goBack(mistake) }
    : { label: text("button.newGame"), take: offers.newGame };
  return { text: sentences.join(" "), brief, ...offer };
}
