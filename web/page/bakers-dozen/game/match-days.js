// Give its day to a game that was played before the page knew its cards for a daily deal's, as by
// a shared link with no network.

import { feed, loadDay, openDays, openDeals } from "./feed.js";
import { dayAt } from "./logic/dates.js";
import { cardsOf } from "./logic/game.js";
import { marksByDay } from "./logic/records.js";
import { addFact, allFacts } from "./store/facts.js";
import { SITE } from "./store/storage.js";

const MOST_DAYS_LOOKED_UP = 7;

const lookedUp = new Set();

/** Return the day of a fact. Its own is too early if the site's zone was not known at the time. */
function dayOf({ on = "", at }) {
  const byTheClock = dayAt(at, feed.index?.zone);
  return on > byTheClock ? on : byTheClock;
}

/** Copy each such fact with its day. A game from before that day is no game of the day. */
export function matchDays() {
  const facts = allFacts();
  const undated = facts
    .filter((fact) => fact.cards && !(fact.day && fact.site === SITE))
    .map((fact) => ({ ...fact, on: dayOf(fact), openedOn: "" }));
  for (const deal of openDeals()) {
    const [cards, day] = [cardsOf(deal), deal.date];
    for (const fact of undated.filter((each) => each.cards === cards && each.on >= day))
      addFact({ ...fact, id: `${fact.id}:${SITE}:${day}`, site: SITE, day });
  }
  if (feed.isReachable) lookUpDays(undated, marksByDay(facts, SITE));
}

/** Load the latest days that have no tick, and on which a game was played that has been won. */
function lookUpDays(undated, marks) {
  const won = new Set(undated.filter((fact) => fact.kind === "won").map((win) => win.cards));
  const playedOn = new Set(undated.filter((fact) => won.has(fact.cards)).map((fact) => fact.on));
  const days = openDays().filter((day) => playedOn.has(day) && marks.get(day)?.mark !== "won");
  for (const day of days.slice(-MOST_DAYS_LOOKED_UP)) {
    if (feed.days.has(day) || lookedUp.has(day)) continue;
    lookedUp.add(day);
    loadDay(day).catch(() => null); // the next visit tries again
  }
}
