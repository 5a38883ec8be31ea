// Ask for a hint, show it, and count it.

import { adviceOn } from "./advice.js";
import { fire } from "./events.js";
import { catchUp, hand, lettingGo, mark, noteBegun } from "./hand.js";
import { learnOfLoss } from "./loss.js";
import { saveChange } from "./store/saves.js";
import { say, waitFor } from "./view/strip.js";
import { moveText, text } from "./view/words.js";

/** Mark a move as a hint. It is counted once, however often it is asked for. */
function showHint(hinted) {
  const { game } = hand;
  if (game.noteMove("hinted", hinted)) {
    noteBegun();
    game.hints += 1;
    saveChange(game);
    fire("hint", game);
  }
  say(`${lettingGo()} ${moveText("hint", hinted, { columns: game.columns })}`.trim());
  mark({ hint: hinted, held: null, wanted: null });
}

/** Resolve to the solver's move, or null if the game has moved on or the player is told why not. */
async function winningMove() {
  const { game, changes } = hand;
  const failed = { verdict: "failed" };
  const asking = game.isWon ? { verdict: "won" } : adviceOn(game).catch(() => failed);
  const advice = await waitFor(asking, text("hint.thinking"));
  if (!advice || changes !== hand.changes || catchUp()) return null;
  if (advice.move) return advice.move;
  say(text(advice.verdict === "unwinnable" ? "hint.lost" : `hint.${advice.verdict}`), "refusal");
  learnOfLoss(advice);
  return null;
}

export async function giveHint() {
  const hinted = await winningMove();
  if (hinted) showHint(hinted);
}
