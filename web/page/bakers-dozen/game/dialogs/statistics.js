// Show the dialog of a player's statistics.

import { today } from "../feed.js";
import { statistics, streaks } from "../logic/records.js";
import { allFacts } from "../store/facts.js";
import { SITE } from "../store/storage.js";
import { byId, tell } from "../view/dom.js";
import { fillTiles } from "../view/tiles.js";
import { clockTime, percentage, text } from "../view/words.js";
import { mergeFile, saveToFile } from "./transfer.js";

function fillFigures() {
  const facts = allFacts();
  const { played, won, unaided, inPar, fastest } = statistics(facts);
  const { current, longest } = streaks(facts, SITE, today());
  const figures = {
    played,
    won: played ? text("statistics.share", { count: won, share: percentage(won / played) }) : won,
    unaided,
    inPar,
    current: text("days", { count: current }),
    longest: text("days", { count: longest }),
    fastest: fastest === null ? text("statistics.noWin") : clockTime(fastest),
  };
  fillTiles(byId("figures"), "statistics", figures);
}

export function showStatistics() {
  fillFigures();
  byId("file-news").replaceChildren();
  byId("statistics-dialog").showModal();
}

byId("save-file").addEventListener("click", saveToFile);
byId("load-file").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const news = await mergeFile(file);
  target.value = ""; // so that the same file can be chosen again
  fillFigures();
  tell(byId("file-news"), news);
});
