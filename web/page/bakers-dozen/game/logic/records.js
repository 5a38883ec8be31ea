// Work out streaks, ticks and statistics from the facts. store/facts.js says what those hold.
//
// Facts are only ever added, and each record is a count or a best, so none can get worse.

import { DECK } from "../../rules.js";
import { addDays } from "./dates.js";

const ofKind = (facts, kind) => facts.filter((fact) => fact.kind === kind);
const dealsIn = (facts) => new Set(facts.map((fact) => fact.cards)).size;
const isWholeDeck = (cards) => cards.match(/\w\w/g).length === DECK.length;

/** Return whether a daily was played on its day, or opened then and played on the next. */
export function isOnTime({ day, on, openedOn }) {
  return Boolean(day) && (on === day || (openedOn === day && on === addDays(day, 1)));
}

const MARKS = ["begun", "wonLate", "won"];

/** Map each day to the best that was done on it, and with which cards: `{ mark, cards }`. */
export function marksByDay(facts, site) {
  const marks = new Map();
  for (const fact of facts) {
    if (!fact.day || !fact.cards || fact.site !== site) continue;
    let mark = "begun";
    if (fact.kind === "won") mark = isOnTime(fact) ? "won" : "wonLate";
    if (MARKS.indexOf(mark) >= MARKS.indexOf(marks.get(fact.day)?.mark))
      marks.set(fact.day, { mark, cards: fact.cards });
  }
  return marks;
}

function daysWithoutADeal(facts, site) {
  const daysOf = (kind) =>
    ofKind(facts, kind)
      .filter((fact) => fact.site === site)
      .map((fact) => fact.day);
  const cameLater = new Set(daysOf("offered"));
  return new Set(daysOf("missing").filter((day) => !cameLater.has(day)));
}

/** Count dailies won on time in a row. Neither a day without a deal nor today breaks the row. */
export function streaks(facts, site, today) {
  const excused = daysWithoutADeal(facts, site).add(today);
  const won = [...marksByDay(facts, site)].filter(([, { mark }]) => mark === "won");
  const wonDays = won.map(([day]) => day).sort();

  function isUnbroken(from, until) {
    for (let day = addDays(from, 1); day < until; day = addDays(day, 1))
      if (!excused.has(day)) return false;
    return true;
  }

  let length = 0;
  let longest = 0;
  wonDays.forEach((day, place) => {
    length = place > 0 && isUnbroken(wonDays[place - 1], day) ? length + 1 : 1;
    longest = Math.max(longest, length);
  });
  const isAlive = length > 0 && isUnbroken(wonDays.at(-1), today);
  return { current: isAlive ? length : 0, longest };
}

/** Return counts of deals, and the `fastest` win of a whole deck in seconds, or null. */
export function statistics(facts) {
  const wins = ofKind(facts, "won");
  const timed = wins.filter((win) => win.seconds > 0 && isWholeDeck(win.cards));
  const [fastest] = timed.map((win) => win.seconds).sort((a, b) => a - b);
  return {
    played: dealsIn(facts.filter((fact) => fact.cards)),
    won: dealsIn(wins),
    unaided: dealsIn(wins.filter((win) => !win.hints)),
    inPar: dealsIn(wins.filter((win) => win.moves <= win.par)),
    fastest: fastest ?? null,
  };
}

/** Return the latest win of these cards. The facts must be in order of time. */
export const lastWinOf = (facts, cards) =>
  ofKind(facts, "won").findLast((win) => win.cards === cards);
