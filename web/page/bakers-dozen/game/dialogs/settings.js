// Show the dialog of settings, and apply those that change how the page looks.

import { hand } from "../hand.js";
import { forgetLoss } from "../loss.js";
import { playSound } from "../sounds.js";
import { changeSetting, settings } from "../store/settings.js";
import { applyTheme } from "../theme.js";
import { byId } from "../view/dom.js";

const dialog = byId("settings-dialog");
const propertyOf = (control) => (control.type === "checkbox" ? "checked" : "value");

export function applyLooks() {
  const { fourColours, hideClock, largeCards } = settings();
  applyTheme();
  document.body.classList.toggle("large-cards", largeCards);
  document.body.classList.toggle("four-colours", fourColours);
  byId("timer").hidden = hideClock;
}

export function showSettings() {
  for (const control of dialog.querySelectorAll("[name]"))
    control[propertyOf(control)] = settings()[control.name];
  dialog.showModal();
}

dialog.addEventListener("change", ({ target }) => {
  changeSetting(target.name, target[propertyOf(target)]);
  applyLooks();
  if (target.name === "sound") playSound("home");
  if (target.name === "warnOfLoss" && hand.game) forgetLoss();
});
