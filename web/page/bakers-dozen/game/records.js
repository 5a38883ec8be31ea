// What a player has done, worked out from the saved games.

import { dayBefore, today } from "./feed.js";
import { savedGames } from "./saves.js";
import { SITE } from "./storage.js";
import { clockTime, counted } from "./words.js";

export function gamesByDate() {
  const dailies = savedGames().filter((game) => game.deal.date && game.site === SITE);
  // A day has two games if its deal was pulled. The better one comes last, and stands.
  dailies.sort((a, b) => a.wonOnItsDay - b.wonOnItsDay || Boolean(a.best) - Boolean(b.best));
  return new Map(dailies.map((game) => [game.deal.date, game]));
}

/** Dailies won on their day, in a row. Today's being still to play does not end a streak. */
export function streaks() {
  const games = gamesByDate();
  const endingOn = (date) => {
    let length = 0;
    for (; games.get(date)?.wonOnItsDay; date = dayBefore(date)) length += 1;
    return length;
  };
  const current = today() ? endingOn(today()) || endingOn(dayBefore(today())) : 0;
  return { current, longest: Math.max(0, ...[...games.keys()].map(endingOn)) };
}

export function statistics() {
  const played = savedGames().filter((game) => game.best || game.canUndo || game.undone.length);
  const won = played.filter((game) => game.best);
  const times = won.map((game) => game.best.seconds).filter(Boolean);
  const { current, longest } = streaks();
  return {
    "Deals played": played.length,
    Won:
      won.length + (played.length ? ` (${Math.round((100 * won.length) / played.length)}%)` : ""),
    "Won without a hint": won.filter((game) => !game.best.hints).length,
    "Won in par or better": won.filter((game) => game.best.moves <= game.deal.par).length,
    "Fastest win": times.length ? clockTime(Math.min(...times)) : "none yet",
    "Daily streak": counted(current, "day"),
    "Longest streak": counted(longest, "day"),
  };
}
