// The result of a won game, to see and to share.

import { addressOf } from "./deals.js";
import { byId } from "./dom.js";
import { streaks } from "./records.js";
import { againstPar, clockTime, counted, dealTitle, helpText } from "./words.js";

async function share(text) {
  Object.assign(byId("result"), { value: text, hidden: false });
  try {
    if (navigator.share && matchMedia("(hover: none)").matches)
      return await navigator.share({ text });
    await navigator.clipboard.writeText(text);
    byId("shared").textContent = "Copied.";
  } catch {
    byId("result").select();
    byId("shared").textContent = "Copy this to share it.";
  }
}

export function showWin({ deal, moves, hints, seconds, wonOnItsDay }) {
  const parts = [
    counted(moves.length, "move"),
    againstPar(moves.length, deal),
    clockTime(seconds),
    helpText(hints),
  ];
  const result = parts.filter(Boolean).join(" · ");
  const { current } = streaks();
  byId("win-text").textContent = result;
  byId("win-streak").textContent =
    wonOnItsDay && current ? `Daily streak: ${counted(current, "day")}` : "";
  [byId("result").hidden, byId("shared").textContent] = [true, ""];
  byId("share").onclick = () =>
    share(
      `Baker's Dozen, ${dealTitle(deal)}\n${result}\n${new URL(addressOf(deal), location.href)}`,
    );
  if (!document.querySelector("dialog[open]")) byId("win").showModal();
}
