// The dialog of settings.

import { hand } from "../hand.js";
import { forgetLoss } from "../loss.js";
import { changeSetting, settings } from "../store/settings.js";
import { byId } from "../view/dom.js";

const dialog = byId("settings-dialog");

export function showSettings() {
  for (const box of dialog.querySelectorAll("input")) box.checked = settings()[box.name];
  dialog.showModal();
}

dialog.addEventListener("change", ({ target }) => {
  changeSetting(target.name, target.checked);
  if (target.name === "warnOfLoss" && hand.game) forgetLoss();
});
