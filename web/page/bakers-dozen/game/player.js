// Carry out all that a player can do to the game in hand.

import { FOUNDATION, after, columnOf, wantedCard } from "../rules.js";
import { celebrate } from "./dialogs/win.js";
import { fire } from "./events.js";
import {
  canFinish,
  catchUp,
  hand,
  jumped,
  lettingGo,
  mark,
  noteBegun,
  onChange,
  playTurn,
  record,
} from "./hand.js";
import { giveHint } from "./hints.js";
import { isAWin, movesIn } from "./logic/game.js";
import { respond } from "./logic/gestures.js";
import { finishingPlays, safePlays, targetsFor } from "./logic/obvious.js";
import { winsOf } from "./logic/records.js";
import { joinedTally } from "./logic/tally.js";
import { playSound } from "./sounds.js";
import { allFacts } from "./store/facts.js";
import { settings } from "./store/settings.js";
import { announce, post, say } from "./view/strip.js";
import { showRefusal } from "./view/refusal.js";
import { cardList, cardName, moveText, refusalText, text } from "./view/words.js";
import { endWelcome } from "./welcome.js";

let lastTap = null;

function play(moves) {
  const { columns } = hand.game;
  const [first, ...rest] = moves;
  noteBegun();
  endWelcome();
  playTurn(moves, {
    report() {
      if (hand.game.isWon) record("won");
      announce(moveText("moved", first, { columns }));
      if (rest.length) announceFollowing(rest);
      else announceUncovered(columns, first);
      if (!hand.game.isWon) announceEmptied(columns, hand.game.columns);
    },
    landed: () => hand.game.isWon && celebrate(),
  });
  playSound(first.endsWith(FOUNDATION) ? "home" : "move");
  fire("move", hand.game);
  if (hand.game.isWon) fire("win", hand.game);
}

function announceUncovered(before, made) {
  const [card] = made.split(">");
  const uncovered = before[columnOf(before, card)].at(-2);
  if (uncovered) announce(text("moved.uncovers", { card: cardName(uncovered) }));
}

function announceFollowing(moves) {
  const [card] = moves.at(-1).split(">");
  announce(text("moved.more", { count: moves.length, card: cardName(card) }));
}

function announceEmptied(before, now) {
  for (const [index, cards] of now.entries())
    if (before[index].length && !cards.length)
      announce(text("moved.empties", { column: index + 1 }));
}

/** Play the chosen move, and any that the settings make follow it. */
function move(chosen) {
  const columns = after(hand.game.columns, chosen);
  const { autoFinish, autoPlay } = settings();
  let following = [];
  if (autoPlay) following = safePlays(columns);
  else if (autoFinish) following = finishingPlays(columns);
  play([chosen, ...following]);
}

function hold(card, { isByTap }) {
  const { columns } = hand.game;
  const targets = targetsFor(columns, card);
  const parents = targets.filter((onto) => onto !== FOUNDATION);
  const needsConfirming = isByTap && settings().oneTap && !parents.length;
  mark({ held: card, hint: null, wanted: null });
  say(text(needsConfirming ? "hold.confirm" : "hold.choose", { card: cardName(card) }));
  if (targets.includes(FOUNDATION)) announce(text("hold.targets.home"));
  if (parents.length)
    announce(text("hold.targets.onto", { cards: cardList(parents, "or", columns) }));
}

function pointOut(suit) {
  const { columns } = hand.game;
  const card = wantedCard(columns, suit);
  mark({ wanted: suit });
  say(card ? text("wanted", { card: cardName(card, columns) }) : text("wanted.nothing"));
}

function refuse(refusal) {
  const reason = refusalText(refusal);
  say(reason, "refusal");
  if (hand.held) announce(lettingGo());
  mark({ held: null, wanted: null });
  showRefusal(refusal.card, reason);
  playSound("refusal");
}

function letGo() {
  say(lettingGo());
  if (hand.hint) announce(text("hint.cleared"));
  mark({ held: null, hint: null, wanted: null });
}

function rewindTo(count) {
  const undone = hand.game.rewindTo(count);
  jumped(() => {
    if (undone.length > 1) announce(text("undone.many", { count: undone.length }));
    announce(moveText("undone", undone[0]));
  });
}

function offerToBringBack() {
  const { deal, earlier } = hand.game;
  const key = isAWin(deal, earlier.at(-1)) ? "restart.keptWin" : "restart.kept";
  post("restart", {
    text: text(key, { count: movesIn(earlier.at(-1).turns).length }),
    label: text("restart.bringBack"),
    take: () => player.bringBack(earlier.length - 1),
    isDismissible: true,
  });
}

const acts = {
  /** Carry out a gesture, and return what it meant. */
  act(gesture) {
    const { game, held, hint, stopShow } = hand;
    const { oneTap } = settings();
    const isShowing = Boolean(stopShow);
    const answer = respond(
      { columns: game.columns, held, hint, oneTap, isShowing, lastTap },
      gesture,
    );
    lastTap = answer.lastTap;
    if (answer.stop) stopShow();
    if (answer.move) move(answer.move);
    if (answer.hold && answer.hold !== held) hold(answer.hold, { isByTap: gesture.kind === "tap" });
    if (answer.wanted) pointOut(answer.wanted);
    if (answer.refusal) refuse(answer.refusal);
    if (answer.letGo) letGo();
    return answer;
  },

  hint: giveHint,

  /** Make the hinted move, as the solver's own. */
  showMove() {
    hand.game.noteMove("shown", hand.hint);
    move(hand.hint);
  },

  undo() {
    const { moves } = hand.game;
    if (moves.length) rewindTo(moves.length - 1);
    else say(text("undo.nothing"));
  },

  redo() {
    const { undone } = hand.game;
    if (undone.length) play(movesIn(undone.slice(-1)));
    else say(text("redo.nothing"));
  },

  /** Go back to the position before a mistake. That is no hint, and shows no move. */
  goBack({ number }) {
    rewindTo(number - 1);
    say(text("lost.wentBack", { number, button: text("button.hint") }));
  },

  finish() {
    if (canFinish()) play(finishingPlays(hand.game.columns));
  },

  restart() {
    if (!hand.game.turns.length) return say(text("restart.nothing"));
    record("restarted");
    hand.game.restart();
    jumped(() => announce(text("restart.done")));
    offerToBringBack();
    fire("start", hand.game);
  },

  bringBack(place) {
    const { cards, earlier } = hand.game;
    // An earlier release kept no tally with an attempt. It is within that of the win that followed.
    const wins = winsOf(allFacts(), cards).map(({ hints, seconds }) => ({ hints, seconds }));
    if (!("hints" in earlier[place])) Object.assign(earlier[place], joinedTally({}, ...wins));
    hand.game.bringBack(place);
    noteBegun();
    jumped(() => say(text("restart.broughtBack")));
  },
};

function unlessStale(act) {
  return (...given) => hand.game && !catchUp() && act(...given);
}

export const player = Object.fromEntries(
  Object.entries(acts).map(([name, act]) => [name, unlessStale(act)]),
);

onChange(() => {
  if (!canFinish()) return post("finish", null);
  post("finish", { text: text("finish.ready"), label: text("finish.button"), take: player.finish });
});
