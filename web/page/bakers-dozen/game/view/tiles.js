import { element } from "./dom.js";
import { text } from "./words.js";

/** Fill a list with a tile for each figure, whose name is a key of the words under `topic`. */
export function fillTiles(list, topic, figures) {
  const tiles = Object.entries(figures).map(([name, figure]) => {
    const tile = element("div", "");
    tile.dataset.figure = name;
    tile.append(element("dt", "", text(`${topic}.${name}`)), element("dd", "", figure));
    return tile;
  });
  list.replaceChildren(...tiles);
}
