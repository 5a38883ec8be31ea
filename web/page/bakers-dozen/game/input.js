// Turning taps, drags and keys into what the player means.

import { FOUNDATION } from "../rules.js";
import { faces, piles, redraw, targetOf } from "./table.js";

const DRAG_AFTER_PIXELS = 8;
const LEAST_OVERLAP = 0.2; // of the dragged card, for a drop to count

let wasDragged = false;

/** `player` has tap, pick, move, canMove, letGo, hint, undo and redo. */
export function listen(player) {
  for (const pile of piles) {
    pile.addEventListener("click", (event) => {
      const endsADrag = wasDragged && event.detail > 0;
      if (!endsADrag) player.tap(targetOf(pile));
    });
    pile.addEventListener("pointerdown", (down) => {
      wasDragged = false;
      if (down.isPrimary && down.button === 0 && pile.dataset.top) drag(pile, down, player);
    });
    pile.addEventListener("focus", () =>
      piles.forEach((each) => (each.tabIndex = each === pile ? 0 : -1)),
    );
    pile.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  }
  document.addEventListener("keydown", (event) => onKey(event, player));
}

function overlap(card, box) {
  const across = Math.min(card.right, box.right) - Math.max(card.left, box.left);
  const along = Math.min(card.bottom, box.bottom) - Math.max(card.top, box.top);
  return (Math.max(across, 0) * Math.max(along, 0)) / (card.width * card.height);
}

/** By where the card lies, and not the pointer. A pile that will take it comes first. */
function dropTarget(from, player) {
  const card = from.dataset.top;
  const share = (pile) =>
    overlap(faces[card].getBoundingClientRect(), pile.getBoundingClientRect());
  const under = piles
    .filter((pile) => share(pile) >= LEAST_OVERLAP)
    .sort((a, b) => share(b) - share(a));
  if (!under.length || under[0] === from) return null;
  return under.find((pile) => player.canMove(card, targetOf(pile))) ?? under[0];
}

function drag(pile, down, player) {
  const card = pile.dataset.top;
  const face = faces[card];
  const [x, y = 0] = face.style.translate.split(" ").map(parseFloat);
  const listeners = new AbortController();
  const on = (type, handler) =>
    addEventListener(type, (event) => event.pointerId === down.pointerId && handler(event), {
      signal: listeners.signal,
    });
  const putDown = () => {
    listeners.abort();
    face.classList.remove("dragged");
    if (wasDragged) redraw();
  };
  on("pointermove", (event) => {
    const [across, along] = [event.clientX - down.clientX, event.clientY - down.clientY];
    wasDragged ||= Math.hypot(across, along) > DRAG_AFTER_PIXELS;
    face.classList.toggle("dragged", wasDragged);
    if (wasDragged) face.style.translate = `${x + across}px ${y + along}px`;
  });
  on("pointercancel", putDown);
  on("pointerup", () => {
    const target = wasDragged && pile.dataset.top === card && dropTarget(pile, player);
    putDown();
    if (target) player.move(card, targetOf(target));
  });
}

function onKey(event, player) {
  if (document.querySelector("dialog[open]") || event.altKey) return;
  const focused = piles.indexOf(document.activeElement);
  const focusOn = (index) => piles.at(index % piles.length).focus();
  const card = piles[focused]?.dataset.top;
  const onAPile = {
    " ": () => player.pick(targetOf(piles[focused])),
    f: () => card && player.move(card, FOUNDATION),
  };
  const plain = {
    arrowright: () => focusOn(focused + 1),
    arrowleft: () => focusOn(Math.max(focused, 0) - 1),
    home: () => focusOn(0),
    end: () => focusOn(-1),
    escape: player.letGo,
    h: player.hint,
    u: player.undo,
    r: player.redo,
    ...(focused < 0 ? {} : onAPile),
  };
  const withControl = { z: event.shiftKey ? player.redo : player.undo, y: player.redo };
  const actions = event.ctrlKey || event.metaKey ? withControl : plain;
  const key = event.key.toLowerCase();
  if (Object.hasOwn(actions, key)) {
    event.preventDefault();
    actions[key]();
  }
}
