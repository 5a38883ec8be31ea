// Run "Show me", in which the solver plays on a move at a time. Each move counts as a hint.

import { hand, onChange } from "./hand.js";
import { player } from "./player.js";
import { byId, isDialogOpen } from "./view/dom.js";
import { announce, post } from "./view/strip.js";
import { text } from "./view/words.js";

const MARKED_MS = 800; // at a move that is marked
const REST_MS = 450; // after it is made

let isOwnMove = false;

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Start the show, or stop it. */
export async function showMe() {
  if (hand.stopShow) return hand.stopShow();
  if (!hand.game) return;
  let hasStarted = false;
  const isOn = () => hand.stopShow === stop && !isDialogOpen() && !document.hidden;

  function stop() {
    if (hand.stopShow !== stop) return;
    hand.stopShow = null;
    byId("showMe").setAttribute("aria-pressed", false);
    post("showMe", null);
    if (hasStarted && !hand.game.isWon) announce(text("showMe.stopped"));
  }

  hand.stopShow = stop;
  byId("showMe").setAttribute("aria-pressed", true);
  do {
    await player.hint();
    if (!isOn() || !hand.hint) break;
    hasStarted = true;
    post("showMe", { text: text("showMe.notice"), label: text("showMe.stop"), take: stop });
    await sleep(MARKED_MS);
    if (!isOn() || !hand.hint) break;
    isOwnMove = true;
    player.showMove();
    isOwnMove = false;
    if (hand.game.isWon) break;
    await sleep(REST_MS);
  } while (isOn());
  stop();
}

// Anything else that happens to the game ends the show.
onChange(() => isOwnMove || hand.stopShow?.());
