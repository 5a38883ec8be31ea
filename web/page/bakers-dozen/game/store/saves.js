// Each game has its own save, under its cards.

import { checkedGame, ifSound } from "../logic/checks.js";
import { Game, cardsOf } from "../logic/game.js";
import { SITE, keysUnder, read, write } from "./storage.js";

const GAME_PREFIX = "bakers-dozen:3:game:";
const CURRENT = `bakers-dozen:3:current:${SITE}`;

/** Return a save as it is stored. Checking replays its moves, so lists are sifted in this form. */
export const uncheckedSave = (cards) => read(GAME_PREFIX + cards);
const uncheckedSaves = () => keysUnder(GAME_PREFIX).map(read).filter(Boolean);

export const savedGame = (cards) => ifSound(checkedGame, uncheckedSave(cards));
export const currentGame = () => savedGame(read(CURRENT));
export const makeCurrent = (game) => write(CURRENT, game.cards);

/** Return the sound games whose unchecked saves are wanted, the latest first. */
export function savedGames(isWanted) {
  function mayBeWanted(unchecked) {
    try {
      return isWanted(unchecked);
    } catch {
      return false; // it is damaged
    }
  }
  const games = uncheckedSaves()
    .filter(mayBeWanted)
    .map((each) => ifSound(checkedGame, each));
  return games.filter(Boolean).sort((a, b) => b.savedAt - a.savedAt);
}

/** Return a deal's saved game, or else a new one. A daily stays one when opened by its id. */
export function gameOf(deal) {
  const game = savedGame(cardsOf(deal)) ?? new Game({ deal, site: SITE });
  if (game.site !== SITE) {
    delete game.deal.date;
    delete game.deal.number;
  }
  game.site = SITE;
  game.deal = { ...game.deal, ...deal };
  return game;
}

/** Return what another tab has made of this game since, or null. */
export function newerThan(game) {
  return uncheckedSave(game.cards)?.revision > game.revision ? savedGame(game.cards) : null;
}

/** Take over another tab's clock, which may have run without any change to the game. */
export function catchUpClock(game) {
  const stored = uncheckedSave(game.cards);
  if (stored?.revision === game.revision && stored.seconds > game.seconds)
    Object.assign(game, { seconds: stored.seconds, clockedAt: stored.clockedAt });
}

/** Store a game with no new revision, as for its clock or par, unless another tab is ahead. */
export function save(game) {
  if (newerThan(game)) return;
  catchUpClock(game);
  write(GAME_PREFIX + game.cards, game);
}

export function saveChange(game) {
  game.revision += 1;
  game.savedAt = Date.now();
  save(game);
}

/** Join a game from elsewhere to its save here, and return whether that changed anything. */
export function mergeGame(other) {
  const known = savedGame(other.cards);
  const merged = known ? known.merge(other) : other;
  const contentOf = (game) => JSON.stringify(checkedGame({ ...game, revision: 0 }));
  if (known && contentOf(known) === contentOf(merged)) return false;
  merged.revision += 1;
  write(GAME_PREFIX + merged.cards, merged);
  return true;
}
