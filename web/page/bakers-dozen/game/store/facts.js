// Store what has happened as facts, which are only ever added. Each has its own key, so two tabs
// or two devices can never overwrite each other's.
//
// Every fact has an `id`, its `kind`, the time that it happened `at`, and its `site`.
//
//   begun, restarted, won   `cards`, `attempt`, `moves`, `hints`, `seconds`, `restarts`, `par` and
//                           `isReplay`. A daily's also has its `day`, and the days that it was
//                           `openedOn` and that this happened `on`.
//   missing                 The site had no deal for `day`, on that day.
//   offered                 A day that was missing came out before it ended.

import { checkedFact, ifSound } from "../logic/checks.js";
import { randomId } from "../logic/game.js";
import { SITE, keysUnder, read, write } from "./storage.js";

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

export function factOf(kind, game, today) {
  const { deal, cards, site, attempt, hints, restarts, isReplay, openedOn } = game;
  const fact = { id: randomId(), kind, at: Date.now(), site, cards, attempt };
  const counts = { moves: game.moves.length, hints, seconds: Math.floor(game.seconds), restarts };
  const days = deal.date ? { day: deal.date, on: today, openedOn } : {};
  return { ...fact, ...counts, par: deal.par, isReplay, ...days };
}

const inAnyOrder = (cards) => cards.split("/").sort().join("/");

/** Return whether another attempt has won these cards, on any device that is known here. */
export function wasWonBefore({ cards, attempt }) {
  const wins = allFacts().filter((fact) => fact.kind === "won" && fact.attempt !== attempt);
  return wins.some((win) => inAnyOrder(win.cards) === inAnyOrder(cards));
}

const idOfDay = (kind, day) => `${kind}:${SITE}:${day}`;

export function noteMissing(day) {
  addFact({ id: idOfDay("missing", day), kind: "missing", at: Date.now(), site: SITE, day });
}

export function noteOffered(day) {
  if (!read(FACTS + idOfDay("missing", day))) return;
  addFact({ id: idOfDay("offered", day), kind: "offered", at: Date.now(), site: SITE, day });
}
