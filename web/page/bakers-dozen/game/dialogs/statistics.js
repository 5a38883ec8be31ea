// Show the dialog of a player's statistics.

import { showFeed } from "../daily.js";
import { statistics } from "../logic/records.js";
import { allFacts, clearFacts } from "../store/facts.js";
import { atStakeText, streakIn } from "../streak.js";
import { byId, setText, tell } from "../view/dom.js";
import { fillTiles } from "../view/tiles.js";
import { clockTime, percentage, text } from "../view/words.js";
import { mergeFile, saveToFile } from "./transfer.js";

const timeOrNone = (seconds) => (seconds === null ? text("statistics.noWin") : clockTime(seconds));

function fillFigures() {
  const facts = allFacts();
  const { played, won, unaided, inPar, fastest, average } = statistics(facts);
  const { current, longest, atStake } = streakIn(facts);
  const figures = {
    played,
    won: played ? text("statistics.share", { count: won, share: percentage(won / played) }) : won,
    unaided,
    inPar,
    current: text("days", { count: current }),
    longest: text("days", { count: longest }),
    fastest: timeOrNone(fastest),
    average: timeOrNone(average),
  };
  fillTiles(byId("figures"), "statistics", figures);
  setText(byId("at-stake"), atStake ? atStakeText(atStake) : "");
}

/** Show the question about clearing in place of its button, or the other way round. */
function askToClear(isAsking) {
  byId("clear").hidden = isAsking;
  byId("clearing").hidden = !isAsking;
}

export function showStatistics() {
  fillFigures();
  askToClear(false);
  byId("file-news").replaceChildren();
  byId("statistics-dialog").showModal();
}

byId("clear").addEventListener("click", () => {
  askToClear(true);
  byId("keep").focus();
  byId("clearing").scrollIntoView({ block: "nearest" });
});
byId("clearing").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  askToClear(false);
  byId("clear").focus();
  if (target.id === "keep") return;
  clearFacts();
  fillFigures();
  showFeed();
  tell(byId("file-news"), text("statistics.cleared"));
});
byId("save-file").addEventListener("click", () => tell(byId("file-news"), saveToFile()));
byId("load-file").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const news = await mergeFile(file);
  target.value = ""; // so that the same file can be chosen again
  fillFigures();
  showFeed();
  tell(byId("file-news"), news);
});
