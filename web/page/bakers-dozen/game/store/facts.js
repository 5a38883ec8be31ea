// Store what has happened as facts, which are never changed. Each has its own key, so two tabs or
// two devices can never overwrite each other's.
//
// Every fact has an `id`, its `kind`, the time that it happened `at`, and its `site`.
//
//   begun, restarted, won   `cards`, `attempt`, `moves`, `hints`, `seconds`, `restarts`, `par`,
//                           `isReplay`, `isPractice`, the moves `shown` by the solver, and the day
//                           that this happened `on`. A daily's also has its `day`.
//   opened                  The deal of `day` was put on the table `on` that day.
//   missing                 With `after`, the page has told the player that there was no deal on
//                           the days after that one, up to `day`. Without it, the feed has said
//                           that `day` had no deal before it ended.
//
// Format 3 had `openedOn` in place of the fact `opened`, and a fact `offered`, which is not used.

import { checkedFact, ifSound } from "../logic/checks.js";
import { addDays } from "../logic/dates.js";
import { randomId } from "../logic/game.js";
import { isWholeDeck } from "../logic/records.js";
import { SITE, keysUnder, read, remove, write } from "./storage.js";

const FACTS = "bakers-dozen:3:fact:";
const OUTAGE = `outage:${SITE}:`;

// The ids of other sites' facts that were cleared here. Those sites still need them.
const CLEARED = `bakers-dozen:3:cleared:${SITE}`;
const clearedIds = () => [read(CLEARED) ?? []].flat();

/** Return every sound fact, in order of time. */
export function allFacts() {
  const cleared = new Set(clearedIds());
  const facts = keysUnder(FACTS).map((key) => ifSound(checkedFact, read(key)));
  return facts.filter((fact) => fact && !cleared.has(fact.id)).sort((a, b) => a.at - b.at);
}

/** Store a fact unless it is known, and return whether it was new. */
export function addFact(fact) {
  if (read(FACTS + fact.id)) return false;
  write(FACTS + fact.id, fact);
  return true;
}

/** Take in facts from a file, even ones that were cleared, and return how many were lacking. */
export function restoreFacts(facts) {
  const [ids, cleared] = [new Set(facts.map((fact) => fact.id)), clearedIds()];
  const stillCleared = cleared.filter((id) => !ids.has(id));
  if (cleared.length) write(CLEARED, stillCleared);
  return cleared.length - stillCleared.length + facts.filter(addFact).length;
}

/** Clear the facts of games. Those of days stay, since a game in progress may depend on them. */
export function clearFacts() {
  const ofGames = allFacts().filter((fact) => fact.cards);
  const others = ofGames.filter((fact) => fact.site !== SITE).map((fact) => fact.id);
  for (const fact of ofGames) if (fact.site === SITE) remove(FACTS + fact.id);
  if (others.length) write(CLEARED, [...clearedIds(), ...others]);
}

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

/** Record that the player is told of no deal today, nor since the last day that has one. */
export function noteNoDeal(today, lastWithADeal) {
  const yesterday = addDays(today, -1);
  noteDay("missing", today, { id: `told:${SITE}:${today}`, after: yesterday });
  if (lastWithADeal < yesterday)
    noteDay("missing", today, { id: OUTAGE + today, after: lastWithADeal });
}

/** Remove any outage that only a fast clock saw: it ends after today, yet has had a deal. */
export function withdrawFalseOutages(today, lastWithADeal) {
  for (const key of keysUnder(FACTS + OUTAGE)) {
    const outage = read(key);
    if (outage?.day > today && outage.after < lastWithADeal) remove(key);
  }
}
