// Store what has happened as facts, which are never changed. Each has its own key, so two tabs or
// two devices can never overwrite each other's.
//
// Every fact has an `id`, its `kind`, the time that it happened `at`, and its `site`.
//
//   begun, restarted, won   `cards`, `attempt`, `moves`, `hints`, `seconds`, `restarts`, `par`,
//                           `isReplay`, `isPractice`, the moves `shown` by the solver, and the day
//                           that this happened `on`. A daily's also has its `day`.
//   opened                  The deal of `day` was put on the table `on` that day.
//   missing                 The feed has said that `day` had no deal before it ended.
//
// Format 3 had `openedOn` in place of the fact `opened`, and a fact `offered`, which is not used.

import { checkedFact, ifSound } from "../logic/checks.js";
import { randomId } from "../logic/game.js";
import { isWholeDeck } from "../logic/records.js";
import { SITE, keysUnder, read, remove, write } from "./storage.js";

const FACTS = "bakers-dozen:3:fact:";

/** Return every sound fact, in order of time. */
export function allFacts() {
  const facts = keysUnder(FACTS).map((key) => ifSound(checkedFact, read(key)));
  return facts.filter(Boolean).sort((a, b) => a.at - b.at);
}

/** Store a fact unless it is known, and return whether it was new. */
export function addFact(fact) {
  if (read(FACTS + fact.id)) return false;
  write(FACTS + fact.id, fact);
  return true;
}

export const clearFacts = () => keysUnder(FACTS).forEach(remove);

export function factOf(kind, game, today) {
  const { deal, cards, site, attempt, hints, restarts, isReplay, openedOn } = game;
  const fact = { id: randomId(), kind, at: Date.now(), on: today, site, cards, attempt };
  const counts = { moves: game.moves.length, hints, seconds: Math.floor(game.seconds), restarts };
  const days = deal.date ? { day: deal.date, openedOn } : {};
  const isPractice = !deal.id && !isWholeDeck(cards);
  const more = { shown: game.shownMoves, par: deal.par, isReplay, isPractice };
  return { ...fact, ...counts, ...more, ...days };
}

const inAnyOrder = (cards) => cards.split("/").sort().join("/");

/** Return whether another attempt has won these cards, on any device that is known here. */
export function wasWonBefore({ cards, attempt }) {
  const wins = allFacts().filter((fact) => fact.kind === "won" && fact.attempt !== attempt);
  return wins.some((win) => inAnyOrder(win.cards) === inAnyOrder(cards));
}

function noteDay(kind, day, more) {
  addFact({ id: `${kind}:${SITE}:${day}`, kind, at: Date.now(), site: SITE, day, ...more });
}

export const noteMissing = (day) => noteDay("missing", day, {});
export const noteOpened = (day) => noteDay("opened", day, { on: day });
