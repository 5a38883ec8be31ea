// Carry out all that a player can do to the game in hand.

import { FOUNDATION, after, wantedCard } from "../rules.js";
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
import { giveHint, showHint } from "./hints.js";
import { movesIn } from "./logic/game.js";
import { respond } from "./logic/gestures.js";
import { finishingPlays, safePlays, targetsFor } from "./logic/obvious.js";
import { settings } from "./store/settings.js";
import { announce, post, say } from "./view/notices.js";
import { cardList, cardName, moveText, refusalText, text } from "./view/words.js";

let lastTap = null;

function play(moves) {
  const { columns } = hand.game;
  const [first, ...rest] = moves;
  noteBegun();
  playTurn(moves, {
    report() {
      if (hand.game.isWon) record("won");
      announce(moveText("moved", first, { columns }));
      if (!rest.length) return;
      const [card] = rest.at(-1).split(">");
      announce(text("moved.more", { count: rest.length, card: cardName(card) }));
    },
    landed: () => hand.game.isWon && celebrate(),
  });
  fire("move", hand.game);
  if (hand.game.isWon) fire("win", hand.game);
}

/** Play the chosen move, and any that the settings make follow it. */
function move(chosen) {
  const columns = after(hand.game.columns, chosen);
  const { autoFinish, autoPlay } = settings();
  let following = autoFinish ? finishingPlays(columns) : [];
  if (autoPlay && !following.length) following = safePlays(columns);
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

function rewindTo(count) {
  const undone = hand.game.rewindTo(count);
  const said =
    undone.length === 1
      ? moveText("undone", undone[0])
      : text("undone.many", { count: undone.length });
  jumped(() => announce(said));
}

const acts = {
  act(gesture) {
    const { game, held, hint } = hand;
    const answer = respond(
      { columns: game.columns, held, hint, oneTap: settings().oneTap, lastTap },
      gesture,
    );
    lastTap = answer.lastTap;
    if (answer.move) move(answer.move);
    if (answer.hold && answer.hold !== held) hold(answer.hold, { isByTap: gesture.kind === "tap" });
    if (answer.wanted) pointOut(answer.wanted);
    if (answer.refusal) {
      say(refusalText(answer.refusal), "refusal");
      if (held) announce(lettingGo());
      mark({ held: null, wanted: null });
    }
    if (answer.letGo) {
      say(lettingGo());
      mark({ held: null, hint: null, wanted: null });
    }
  },

  hint: giveHint,
  followHint: () => move(hand.hint),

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

  /** Go back to the position before a mistake, and mark the better move. */
  goBack({ number, better }) {
    rewindTo(number - 1);
    if (hand.game.moves.length === number - 1) showHint(better);
  },

  finish() {
    if (canFinish()) play(finishingPlays(hand.game.columns));
  },

  restart() {
    if (!hand.game.turns.length) return say(text("restart.nothing"));
    record("restarted");
    hand.game.restart();
    jumped(() => say(text("restart.done")));
    fire("start", hand.game);
  },

  bringBack(place) {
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

function offerWaysOn() {
  const { turns, undone, earlier, restarts } = hand.game;
  const isJustRestarted = restarts > 0 && earlier.length > 0 && !turns.length && !undone.length;
  post(
    "finish",
    canFinish()
      ? { text: text("finish.ready"), label: text("finish.button"), take: player.finish }
      : null,
  );
  if (!isJustRestarted) return post("restart", null);
  post("restart", {
    text: text("restart.kept", { count: movesIn(earlier.at(-1).turns).length }),
    label: text("restart.bringBack"),
    take: () => player.bringBack(earlier.length - 1),
    mayGo: true,
  });
}

onChange(offerWaysOn);
