// Show the dialog that opens a new game, or one that was put aside.

import { dealById, dealOfBoard } from "../deals.js";
import { hand } from "../hand.js";
import { isAWin, movesIn } from "../logic/game.js";
import { openDeal, openNew } from "../opening.js";
import { player } from "../player.js";
import { savedGames } from "../store/saves.js";
import { SITE } from "../store/storage.js";
import { dealTitle } from "../title.js";
import { byId, element, tell } from "../view/dom.js";
import { Refusal, text } from "../view/words.js";

/** Give a section a button for each choice, which is a label and what a click does. */
function fillList(section, choices) {
  const items = choices.map(([label, onclick]) => {
    const item = element("li", "");
    item.append(element("button", "", label, { onclick }));
    return item;
  });
  section.querySelector("ul").replaceChildren(...items);
  section.hidden = !items.length;
}

function choiceOfGame({ deal, moves }) {
  return [text("new.game", { deal: dealTitle(deal), count: moves.length }), () => openDeal(deal)];
}

function choiceOfAttempt(attempt, place) {
  function bringBack() {
    byId("new-dialog").close();
    player.bringBack(place);
  }
  const key = isAWin(hand.game.deal, attempt) ? "new.win" : "new.attempt";
  return [text(key, { count: movesIn(attempt.turns).length }), bringBack];
}

export function showNewGame() {
  const isUnfinished = (save) => save.isBegun && save.site === SITE && !isAWin(save.deal, save);
  fillList(byId("unfinished"), savedGames(isUnfinished).map(choiceOfGame));
  fillList(byId("attempts"), (hand.game?.earlier ?? []).map(choiceOfAttempt).reverse());
  for (const problem of document.querySelectorAll("#new-dialog .problem"))
    problem.replaceChildren();
  byId("new-dialog").showModal();
}

/** Open the deal that a form names. A mistake leaves the dialog open, with what was typed. */
function openOnSubmit(form, find) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      openDeal(await find(form.querySelector("input, textarea").value));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tell(form.querySelector(".problem"), error.message);
    }
  });
}

openOnSubmit(byId("by-id"), (id) => dealById(id.trim()));
openOnSubmit(byId("by-board"), dealOfBoard);
for (const button of byId("tiers").children)
  button.addEventListener("click", () => openNew(button.value));
