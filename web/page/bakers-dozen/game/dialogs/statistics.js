// The dialog of a player's statistics.

import { today } from "../feed.js";
import { statistics, streaks } from "../logic/records.js";
import { allFacts } from "../store/facts.js";
import { SITE } from "../store/storage.js";
import { byId, element } from "../view/dom.js";
import { clockTime, percentage, text } from "../view/words.js";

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
  const tiles = Object.entries(figures).map(([name, figure]) => {
    const tile = element("div", "", "", { id: `figure-${name}` });
    tile.append(element("dt", "", text(`statistics.${name}`)), element("dd", "", figure));
    return tile;
  });
  byId("figures").replaceChildren(...tiles);
}

export function showStatistics() {
  fillFigures();
  byId("statistics-dialog").showModal();
}
