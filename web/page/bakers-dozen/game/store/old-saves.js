// Copy the saves of formats 1 and 2. They are never changed, since an old page may still be open.

import { checkedFact, checkedGame, ifSound } from "../logic/checks.js";
import { isAWin } from "../logic/game.js";
import { addFact, factOf } from "./facts.js";
import { currentGame, makeCurrent, mergeGame, savedGame, uncheckedSave } from "./saves.js";
import { SITE, keysUnder, read } from "./storage.js";

const FORMAT_1 = ["bakers-dozen:1:current", "bakers-dozen:1:daily"];
const GAMES_OF_FORMAT_2 = "bakers-dozen:2:game:";
const CURRENT_OF_FORMAT_2 = `bakers-dozen:2:current:${SITE}`;

export function adoptOldSaves() {
  for (const key of keysUnder(GAMES_OF_FORMAT_2)) {
    const old = read(key);
    const adopted = uncheckedSave(key.slice(GAMES_OF_FORMAT_2.length))?.adopted ?? 0;
    if (adopted < revisionOf(old)) adopt(old);
  }
  const oldest = FORMAT_1.map(read).map(adoptFormat1);
  const cards = String(read(CURRENT_OF_FORMAT_2)).slice(GAMES_OF_FORMAT_2.length);
  const wasInHand = savedGame(cards) ?? oldest.find(Boolean);
  if (wasInHand && !currentGame()) makeCurrent(wasInHand);
}

const revisionOf = (old) => (old?.revision ?? 0) + 1;

/** Adopt a save of format 1, which kept no record of a win but the moves, and only one daily. */
function adoptFormat1(old) {
  const game = gameFrom(old);
  if (!game || uncheckedSave(game.cards)) return null;
  const best = game.isWon ? { moves: old.moves.length, hints: game.hints, seconds: 0 } : null;
  return adopt({ ...old, best, wonOnItsDay: game.isWon });
}

function adopt(old) {
  const game = gameFrom(old);
  if (!game) return null;
  const note = (kind, name, more) => {
    const id = `old:${name}:${game.cards}`;
    const fact = ifSound(checkedFact, { ...factOf(kind, game, ""), id, at: game.savedAt, ...more });
    if (fact) addFact(fact);
  };
  if (game.isBegun) note("begun", "begun", {});
  if (game.restarts) note("restarted", `restarted ${game.restarts}`, {});
  if (old.best) {
    const on = old.wonOnItsDay ? game.deal.date : "";
    note("won", `won ${old.best.moves} ${on}`, { ...old.best, on, restarts: 0 });
  }
  // The last game may have been won in more moves than the best.
  if (game.isWon && game.moves.length !== old.best?.moves)
    note("won", `won ${game.moves.length}`, { at: game.savedAt + 1 });
  mergeGame(game);
  return game;
}

/** Convert an old save, in which each attempt had its own hints and time, and each move a turn. */
function gameFrom(old) {
  const restarted = Array.isArray(old?.restarted) ? old.restarted : [];
  const attemptOf = (each) => ({ turns: each?.moves ?? [], undone: each?.undone ?? [] });
  const game = ifSound(checkedGame, {
    ...attemptOf(old),
    deal: old?.deal,
    earlier: restarted.map(attemptOf),
    site: old?.site ?? SITE,
    openedOn: old?.begunOn,
    savedAt: old?.savedAt,
    adopted: revisionOf(old),
  });
  if (!game) return null;

  const sinceLastWin = game.earlier.findLastIndex((each) => isAWin(game.deal, each)) + 1;
  const attempts = [...restarted.slice(sinceLastWin), old];
  const total = (name) =>
    attempts.reduce((sum, each) => sum + Math.max(Number(each?.[name]) || 0, 0), 0);
  return Object.assign(game, {
    hints: total("hints"),
    seconds: total("seconds"),
    restarts: attempts.length - 1,
    isBegun: game.turns.length + game.undone.length + attempts.length > 1,
    isReplay: sinceLastWin > 0,
    hasWon: game.isWon,
  });
}
