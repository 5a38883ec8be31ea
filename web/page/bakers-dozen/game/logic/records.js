// Work out streaks, ticks and statistics from the facts. store/facts.js says what those hold.

import { DECK } from "../../rules.js";
import { addDays } from "./dates.js";

const ofKind = (facts, kind) => facts.filter((fact) => fact.kind === kind);
const dealsIn = (facts) => new Set(facts.map((fact) => fact.cards)).size;
const isEarly = ({ on, day }) => Boolean(on) && on < day; // as after a fast clock is put right

/** Return the facts of a site's dailies. What was played before its day is no game of that day. */
export const ofDays = (facts, site) =>
  facts.filter((fact) => fact.day && fact.site === site && !isEarly(fact));

export const isWholeDeck = (cards) => cards.match(/\w\w/g).length === DECK.length;

/** Return the days whose deal was on the table before they ended. */
function daysOpenedInTime(dated) {
  const inTime = dated.filter(({ day, on, openedOn }) => on === day || openedOn === day);
  return new Set(inTime.map((fact) => fact.day));
}

const MARKS = ["begun", "wonLate", "won"];

/**
 * Map each day to the best that was done on it, and with which cards: `{ mark, cards }`. A win is
 * in time on its day, and on the next if the deal was opened on its day.
 */
export function marksByDay(facts, site) {
  const dated = ofDays(facts, site);
  const opened = daysOpenedInTime(dated);
  const marks = new Map();
  for (const { kind, day, on, cards } of dated.filter((fact) => fact.cards)) {
    const isInTime = on === day || (opened.has(day) && on === addDays(day, 1));
    let mark = "begun";
    if (kind === "won") mark = isInTime ? "won" : "wonLate";
    if (MARKS.indexOf(mark) >= MARKS.indexOf(marks.get(day)?.mark)) marks.set(day, { mark, cards });
  }
  return marks;
}

/** Return the marks without those of days to come, which only a fast clock can have earned. */
export const marksUpTo = (today, facts, site) =>
  new Map([...marksByDay(facts, site)].filter(([day]) => day <= today));

/** Return a test of whether a day had no deal. What the player was told outranks the feed. */
function withoutADeal(dated, index) {
  const [published, late] = [new Set(index?.dates), new Set(index?.late)];
  const missing = ofKind(dated, "missing");
  const onceLate = new Set(missing.map((fact) => fact.day));
  const told = missing.filter((fact) => fact.after);
  return (day) =>
    told.some((fact) => fact.after < day && day <= fact.day) ||
    (published.has(day) ? late.has(day) : onceLate.has(day));
}

/**
 * Count dailies won in time, in a row. Neither today nor a day without a deal breaks the row.
 * Nor does yesterday while it can still be won in time. Then `atStake` has that `day`, and the
 * `count` that winning it would make.
 */
export function streaks(facts, site, today, index) {
  const dated = ofDays(facts, site);
  const hadNoDeal = withoutADeal(dated, index);
  const marks = marksUpTo(today, facts, site);
  const won = new Set([...marks].filter(([, { mark }]) => mark === "won").map(([day]) => day));
  const [first] = [...won].sort();

  function rowEndingOn(last) {
    let count = 0;
    for (let day = last; day >= first && (won.has(day) || hadNoDeal(day)); day = addDays(day, -1))
      if (won.has(day)) count += 1;
    return count;
  }

  const ends = [...won].filter((day) => !won.has(addDays(day, 1)));
  const longest = Math.max(0, ...ends.map(rowEndingOn));
  const yesterday = addDays(today, -1);
  const isStillOpen = !won.has(yesterday) && daysOpenedInTime(dated).has(yesterday);
  const before = rowEndingOn(isStillOpen ? addDays(today, -2) : yesterday);
  const current = won.has(today) ? rowEndingOn(today) : before;
  const count = before + 1 + Number(won.has(today));
  return { current, longest, atStake: isStillOpen && before ? { day: yesterday, count } : null };
}

/** Return whether a game is no deal, but a position such as the guide's. Old facts do not say. */
export const isPractice = (fact) => !fact.day && (fact.isPractice ?? !isWholeDeck(fact.cards));

export const isSolversWin = (win) => win.shown === win.moves;

/**
 * Return counts of deals, and two times in seconds, or null: the `fastest` win, and the `average`
 * of each deal's first. A win that the solver played whole has no time and no par. The facts must
 * be in order of time.
 */
export function statistics(facts) {
  const played = facts.filter((fact) => fact.cards && !isPractice(fact));
  const wins = ofKind(played, "won");
  const own = wins.filter((win) => !isSolversWin(win));
  const timed = own.filter((win) => win.seconds > 0); // format 1 had no clock
  const firsts = [...new Map([...timed].reverse().map((win) => [win.cards, win.seconds])).values()];
  const [fastest = null] = timed.map((win) => win.seconds).sort((a, b) => a - b);
  return {
    played: dealsIn(played),
    won: dealsIn(wins),
    unaided: dealsIn(wins.filter((win) => !win.hints)),
    inPar: dealsIn(own.filter((win) => win.moves <= win.par)),
    fastest,
    average: firsts.length ? firsts.reduce((sum, each) => sum + each) / firsts.length : null,
  };
}

export const winsOf = (facts, cards) => ofKind(facts, "won").filter((win) => win.cards === cards);

/** Return the fact of a won game: its attempt's first, which Undo and Redo cannot change. */
export function factOfWin(facts, { cards, attempt, moves }) {
  const wins = winsOf(facts, cards).filter((win) => win.moves === moves.length);
  return wins.find((win) => win.attempt === attempt) ?? wins.findLast((win) => !win.attempt);
}
