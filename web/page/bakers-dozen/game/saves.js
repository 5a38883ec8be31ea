// Each deal has its own save, under its cards. A save counts its changes, so a stale tab can tell.

import { readPosition } from "../notation.js";
import { layoutOf } from "../rules.js";
import { Game } from "./game.js";
import { SITE, keysUnder, read, write } from "./storage.js";

const GAMES = "bakers-dozen:2:game:";
const CURRENT = `bakers-dozen:2:current:${SITE}`;
const SETTINGS = "bakers-dozen:2:settings";
const FORMAT_1 = ["bakers-dozen:1:daily", "bakers-dozen:1:current"];

const keyOf = (deal) => GAMES + layoutOf(deal.columns);

function load(key) {
  try {
    const record = read(key);
    return new Game({
      ...record,
      deal: { ...record.deal, columns: readPosition(record.deal.columns).columns },
    });
  } catch {
    return null;
  }
}

/** The saved game of a deal, or else a new one. A day stays a day when it is opened by its id. */
export function gameOf(deal) {
  const game = load(keyOf(deal)) ?? new Game({ deal });
  game.deal = { ...game.deal, ...deal };
  if (deal.date || !game.site) game.site = SITE;
  return game;
}

/** What another tab has made of this game since, if anything. */
export function newerThan(game) {
  return read(keyOf(game.deal))?.revision > game.revision ? load(keyOf(game.deal)) : null;
}

/** The clock's ticks, and opening a game, are no change. */
export function save(game, { isChanged }) {
  if (newerThan(game)) return;
  if (isChanged) [game.revision, game.savedAt] = [game.revision + 1, Date.now()];
  write(keyOf(game.deal), game);
}

export const savedGames = () => keysUnder(GAMES).map(load).filter(Boolean);
export const currentGame = () => load(read(CURRENT));
export const makeCurrent = (game) => write(CURRENT, keyOf(game.deal));

/** The old keys are copied, and never changed. */
export function adoptFormat1() {
  for (const game of FORMAT_1.map(load).filter(Boolean)) {
    if (read(keyOf(game.deal))) continue;
    Object.assign(game, { site: SITE, wonOnItsDay: game.isWon && Boolean(game.deal.date) });
    game.noteWin();
    save(game, { isChanged: true });
    makeCurrent(game);
  }
}

export const settings = () => ({
  warnOfLoss: true,
  oneTap: true,
  autoFinish: true,
  ...read(SETTINGS),
});
export const changeSetting = (name, value) => write(SETTINGS, { ...settings(), [name]: value });
