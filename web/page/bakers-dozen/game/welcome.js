// Show a newcomer the rule and its picture, on every visit until their first move.

import { currentGame } from "./store/saves.js";
import { read, write } from "./store/storage.js";
import { byId } from "./view/dom.js";
import { post } from "./view/strip.js";
import { text } from "./view/words.js";

const IS_NEWCOMER = "bakers-dozen:3:newcomer";

/** Call this before the first game is opened, since an older save shows a returning player. */
export function welcomeNewcomer() {
  if (read(IS_NEWCOMER) === null) write(IS_NEWCOMER, !currentGame());
  if (!read(IS_NEWCOMER)) return;
  const picture = byId("rules-picture").cloneNode(true);
  picture.removeAttribute("id");
  const rule = text("open.firstVisit");
  post("welcome", { picture, text: `${rule} ${text("open.howToMove")}`, brief: rule });
}

export function endWelcome() {
  if (read(IS_NEWCOMER)) write(IS_NEWCOMER, false);
  post("welcome", null);
}
