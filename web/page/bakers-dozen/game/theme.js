// Give a page the theme that the player has chosen. The guide loads this too.

import { settings } from "./store/settings.js";

const DARK_WHEN = { light: "not all", dark: "all" };
const DARK_WITH_THE_DEVICE = "(prefers-color-scheme: dark)";

export function applyTheme() {
  document.getElementById("dark").media = DARK_WHEN[settings().theme] ?? DARK_WITH_THE_DEVICE;
}

applyTheme();
