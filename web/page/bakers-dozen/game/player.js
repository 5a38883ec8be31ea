// The game in hand, and all that a player can do to it.

import { FOUNDATION, after, objection } from "../rules.js";
import { adviceOn } from "./advice.js";
import { byId } from "./dom.js";
import { dayBefore, today } from "./feed.js";
import { smallestKnot } from "./knot.js";
import { announce, post, say, waitFor } from "./notices.js";
import { finishingPlays, targetsFor } from "./obvious.js";
import { makeCurrent, newerThan, save, settings } from "./saves.js";
import { FINISH_STEP_MS, atOnce, draw, markKnot } from "./table.js";
import { showWin } from "./win.js";
import { clockTime, counted, dealTitle, describe, spoken } from "./words.js";

const GLIDE_MS = 250;

let game = null;
let selected = null;
let hinted = null;
let changes = 0; // what was asked or timed before the last change is dropped

export const gameInHand = () => game;

export function show(moved = []) {
  const { deal, moves, columns } = game;
  const canFinish = !game.isWon && finishingPlays(columns) !== null;
  const hadFocus = [byId("hint"), byId("finish")].includes(document.activeElement);
  byId("title").textContent = dealTitle(deal);
  byId("score").textContent =
    counted(moves.length, "move") + (deal.par ? ` · par ${deal.par}` : "");
  byId("timer").textContent = clockTime(game.seconds);
  const isIdle = {
    undo: !game.canUndo,
    redo: !game.undone.length,
    restart: !moves.length,
    hint: game.isWon,
  };
  // A button that was truly disabled would lose the focus.
  for (const [id, idle] of Object.entries(isIdle)) byId(id).setAttribute("aria-disabled", idle);
  [byId("hint").hidden, byId("finish").hidden] = [canFinish, !canFinish];
  if (hadFocus) byId(canFinish ? "finish" : "hint").focus();
  const targets = selected ? targetsFor(columns, selected) : hinted?.split(">").slice(1);
  draw({ columns, selected, hint: hinted, targets, moved });
}

function changed({ moved = [], isForward = false, isSaved = true } = {}) {
  changes += 1;
  [selected, hinted] = [null, null];
  say("");
  if (!isForward) forgetLoss();
  if (isSaved) save(game, { isChanged: true });
  show(moved);
  if (game.isWon)
    say(`Won in ${counted(game.moves.length, "move")}.`, "", {
      label: "Result",
      take: () => showWin(game),
    });
  else watchForLoss();
}

export function takeUp(next) {
  game = next;
  save(game, { isChanged: false });
  makeCurrent(game);
  atOnce(() => changed({ isSaved: false }));
}

/** Whether another tab has played on. Its game is then shown, and this tab's act is dropped. */
export function catchUp() {
  const newer = game && newerThan(game);
  if (!newer) return false;
  game = newer;
  changed({ isSaved: false });
  if (!game.isWon) say("This game went on in another tab.");
  return true;
}

export function tick() {
  if (
    !game?.moves.length ||
    game.isWon ||
    document.hidden ||
    document.querySelector("dialog[open]")
  )
    return;
  game.seconds += 1;
  byId("timer").textContent = clockTime(game.seconds);
  if (document.hasFocus()) save(game, { isChanged: false });
}

function forgetLoss() {
  markKnot([]);
  post("lost", null);
}

export function watchForLoss() {
  const before = changes;
  if (!settings().warnOfLoss) return forgetLoss();
  // A solver that fails is reported when a hint is asked for.
  adviceOn(game).then(
    (advice) => before === changes && advice && showLoss(advice),
    () => null,
  );
}

function showLoss({ verdict, mistake, lost_from_start: isLostFromStart }) {
  if (verdict !== "unwinnable") return;
  let text = isLostFromStart ? "This deal cannot be won." : "This game can no longer be won.";
  if (mistake) text = `Move ${mistake.number} lost the game.`;
  const knotted = smallestKnot(game.columns);
  if (knotted.length) {
    text += knotted.length > 1 ? " The marked cards are stuck." : " The marked card is stuck.";
    announce(`Stuck: ${knotted.map(spoken).join(", ")}.`);
  }
  markKnot(knotted);
  const offer = mistake && { label: "Go back", take: () => player.rewindTo(mistake.number - 1) };
  post("lost", { text, kind: "lost", offer });
}

function refuse(text) {
  selected = null;
  show();
  say(text, "refusal");
}

function play(moves) {
  const said = `${describe(moves[0], game.columns)}.`;
  game.begunOn ??= today();
  for (const move of moves) game.play(move);
  const { date } = game.deal;
  const isOnTime =
    date && (date === today() || (date === game.begunOn && date === dayBefore(today() ?? date)));
  game.wonOnItsDay ||= Boolean(game.isWon && isOnTime);
  changed({ moved: moves.map((move) => move.slice(0, 2)), isForward: true });
  announce(game.isWon ? "All cards are home." : said);
  if (!game.isWon) return;
  const [before, isStill] = [changes, matchMedia("(prefers-reduced-motion: reduce)").matches];
  setTimeout(
    () => before === changes && showWin(game),
    isStill ? 0 : moves.length * FINISH_STEP_MS + GLIDE_MS,
  );
}

const acts = {
  move(card, onto) {
    if (!onto) return refuse("An empty column stays empty.");
    const move = `${card}>${onto}`;
    const why = objection(game.columns, move, spoken);
    if (why) return refuse(`The ${why}.`);
    const rest = settings().autoFinish && finishingPlays(after(game.columns, move));
    play([move, ...(rest || [])]);
  },

  /** Pick a card up, or put down the one that is. Picked twice, it goes home if it can. */
  pick(target) {
    if (selected && selected !== target) return acts.move(selected, target);
    if (selected)
      return player.canMove(selected, FOUNDATION) ? acts.move(selected, FOUNDATION) : acts.letGo();
    if (!target) return refuse("An empty column stays empty.");
    if (target === FOUNDATION) return refuse("Nothing comes back from a foundation.");
    if (!targetsFor(game.columns, target).length)
      return refuse(`The ${spoken(target)} has nowhere to go.`);
    selected = target;
    say(`Choose where the ${spoken(target)} goes.`);
    show();
  },

  tap(target) {
    const isCard = target && target !== FOUNDATION;
    if (selected && isCard && selected !== target && !player.canMove(selected, target))
      selected = null;
    if (selected || !isCard || !settings().oneTap) return acts.pick(target);
    if (hinted?.startsWith(target)) return acts.move(...hinted.split(">"));
    const targets = targetsFor(game.columns, target);
    return targets[0] === FOUNDATION || targets.length === 1
      ? acts.move(target, targets[0])
      : acts.pick(target);
  },

  letGo() {
    selected = null;
    say("");
    show();
  },

  finish() {
    const plays = finishingPlays(game.columns);
    if (plays?.length) play(plays);
  },

  rewindTo(count) {
    const moves = game.moves.slice(count);
    game.rewindTo(count);
    changed({ moved: moves.length === 1 ? [moves[0].slice(0, 2)] : [] });
    announce(`Undone: ${moves.length === 1 ? describe(moves[0]) : counted(moves.length, "move")}.`);
  },

  undo() {
    if (game.moves.length) return acts.rewindTo(game.moves.length - 1);
    if (!game.canUndo) return say("There is nothing to undo.");
    game.undoRestart();
    changed();
    announce("The restart is undone.");
  },

  redo() {
    if (game.undone.length) play(game.undone.slice(-1));
    else say("There is nothing to redo.");
  },

  restart() {
    if (!game.moves.length) return say("The game is at its start.");
    game.restart();
    changed();
    say("Restarted. Undo brings the last game back.");
  },

  async hint() {
    if (game.isWon) return;
    const before = changes;
    const advice = await waitFor(adviceOn(game), "Thinking…").catch(() => ({ hasFailed: true }));
    if (!advice || before !== changes || catchUp()) return;
    if (advice.hasFailed)
      return say("The solver could not be loaded. Hint tries again.", "refusal");
    if (advice.verdict === "unknown") return say("The solver reached its limit: it does not know.");
    say(advice.move && `Hint: ${describe(advice.move, game.columns)}.`);
    if (!advice.move) return showLoss(advice);
    if (!hinted) game.hints += 1;
    [hinted, selected] = [advice.move, null];
    save(game, { isChanged: true });
    show();
  },
};

const unlessStale =
  (act) =>
  (...given) =>
    game && !catchUp() && act(...given);

export const player = {
  ...Object.fromEntries(Object.entries(acts).map(([name, act]) => [name, unlessStale(act)])),
  canMove: (card, onto) => Boolean(onto) && !objection(game.columns, `${card}>${onto}`),
};
