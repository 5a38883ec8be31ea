// The dialogs for a new game, and for help, settings and statistics.

import { addressOfId } from "./deals.js";
import { byId, element } from "./dom.js";
import { statistics } from "./records.js";
import { savedGames, settings } from "./saves.js";
import { SITE } from "./storage.js";
import { counted, dealTitle } from "./words.js";

export function showNewGame() {
  const unfinished = savedGames().filter(
    (game) => game.moves.length && !game.isWon && game.site === SITE,
  );
  const items = unfinished
    .sort((a, b) => b.savedAt - a.savedAt)
    .map(({ deal, moves }) => {
      const item = element("li", "");
      item.append(
        element("a", "", `${dealTitle(deal)}: ${counted(moves.length, "move")}`, {
          href: addressOfId(deal.id),
        }),
      );
      return item;
    });
  byId("unfinished").replaceChildren(...items);
  byId("unfinished-title").hidden = !items.length;
  byId("new-game").showModal();
}

export function showMenu() {
  for (const box of byId("settings").querySelectorAll("input")) box.checked = settings()[box.name];
  const rows = Object.entries(statistics()).flatMap(([name, value]) => [
    element("dt", "", name),
    element("dd", "", value),
  ]);
  byId("statistics").replaceChildren(...rows);
  byId("menu").showModal();
}
