// Turning clicks, drags and keys into what the player means.

import { FOUNDATION } from "./rules.js";
import { columnPiles, foundationPiles } from "./table.js";

const DRAG_AFTER_PIXELS = 6;
const piles = [...columnPiles, ...foundationPiles];

/** What a pile is as a target: its exposed card, FOUNDATION, or "" for an empty column. */
const targetOf = (pile) => (foundationPiles.includes(pile) ? FOUNDATION : pile.dataset.top);

/** `player` has choose(target), move(card, target), letGo(), hint() and undo(). */
export function listen(player) {
  let wasDragged = false;
  for (const pile of piles) {
    pile.addEventListener("click", (event) => {
      const endsADrag = wasDragged && event.detail > 0;
      if (!endsADrag) player.choose(targetOf(pile));
    });
    pile.addEventListener("pointerdown", (down) => {
      wasDragged = false;
      if (down.button === 0 && pile.dataset.top && pile.lastChild.contains(down.target)) {
        drag(pile, down, player, () => (wasDragged = true));
      }
    });
  }
  document.addEventListener("keydown", (event) => onKey(event, player));
}

function drag(pile, down, player, onStart) {
  const face = pile.lastChild;
  const listeners = new AbortController();
  const on = (type, handler) => addEventListener(type, handler, { signal: listeners.signal });
  const drop = () => {
    listeners.abort();
    face.classList.remove("dragged");
    face.style.translate = "";
  };
  on("pointermove", (event) => {
    const [across, along] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (Math.hypot(across, along) > DRAG_AFTER_PIXELS) face.classList.add("dragged");
    if (face.classList.contains("dragged")) face.style.translate = `${across}px ${along}px`;
  });
  on("pointercancel", drop);
  on("pointerup", (event) => {
    const hasMoved = face.classList.contains("dragged");
    drop();
    if (!hasMoved) return;
    onStart();
    const target = document.elementFromPoint(event.clientX, event.clientY)?.closest(".pile");
    if (target && target !== pile) player.move(pile.dataset.top, targetOf(target));
  });
}

function onKey(event, player) {
  if (event.target.closest("input, select, dialog") || event.altKey) return;
  const key = event.key.toLowerCase();
  const focused = piles.indexOf(document.activeElement);
  const focusOn = (index) => piles.at(index % piles.length).focus();
  const sendHome = () => {
    const card = piles[focused]?.dataset.top;
    if (card) player.move(card, FOUNDATION);
  };
  const actions =
    event.ctrlKey || event.metaKey
      ? { z: player.undo }
      : {
          arrowright: () => focusOn(focused + 1),
          arrowleft: () => focusOn(Math.max(focused, 0) - 1),
          escape: player.letGo,
          f: sendHome,
          h: player.hint,
          u: player.undo,
        };
  if (Object.hasOwn(actions, key)) {
    event.preventDefault();
    actions[key]();
  }
}
