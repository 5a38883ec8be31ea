// Run "Show me", in which the solver plays on a move at a time. Each move counts as a hint.

import { hand } from "./hand.js";
import { player } from "./player.js";
import { isDialogOpen } from "./view/dom.js";
import { post } from "./view/notices.js";
import { table } from "./view/table.js";
import { text } from "./view/words.js";

const LOOK_MS = 800; // at a move that is marked
const REST_MS = 450; // after it is made

let showing = null;

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function stop() {
  showing = null;
  post("showMe", null);
}

export async function showMe() {
  if (showing || !hand.game) return;
  const show = (showing = {});
  let expected = hand.changes;
  // Anything else that happens to the game ends the show.
  const isOn = () =>
    showing === show &&
    hand.changes === expected &&
    !hand.held &&
    !isDialogOpen() &&
    !document.hidden;

  do {
    await player.hint();
    if (!isOn() || !hand.hint) break;
    post("showMe", { text: text("showMe.notice"), label: text("showMe.stop"), take: stop });
    await sleep(LOOK_MS);
    if (!isOn() || !hand.hint) break;
    player.followHint();
    expected += 1;
    if (hand.game.isWon) break;
    await sleep(REST_MS);
  } while (isOn());
  if (showing === show) stop();
}

table.addEventListener("pointerdown", stop);
addEventListener("keydown", ({ key }) => key === "Escape" && stop());
