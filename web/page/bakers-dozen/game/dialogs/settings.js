// Show the dialog of settings, and apply those that change how the page looks.

import { hand } from "../hand.js";
import { forgetLoss } from "../loss.js";
import { changeSetting, settings } from "../store/settings.js";
import { byId } from "../view/dom.js";

const DARK_WHEN = { light: "not all", dark: "all" };
const DARK_WITH_THE_DEVICE = "(prefers-color-scheme: dark)";

const dialog = byId("settings-dialog");
const propertyOf = (control) => (control.type === "checkbox" ? "checked" : "value");

export function applyLooks() {
  const { theme, fourColours, hideClock } = settings();
  byId("dark").media = DARK_WHEN[theme] ?? DARK_WITH_THE_DEVICE;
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
  if (target.name === "warnOfLoss" && hand.game) forgetLoss();
});
