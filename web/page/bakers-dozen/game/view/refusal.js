// Show a refusal where the player is looking: the card shakes, and the reason stands under it.

import { columnOf } from "../../rules.js";
import { byId, element, putAt } from "./dom.js";
import { shake } from "./flourishes.js";
import { placeOfRemark } from "./geometry.js";
import { faces, shown, table } from "./table.js";

const SHOWN_MS = 3000;

// A screen reader has the same sentence from the message.
const remark = byId("cards").appendChild(element("p", "remark", "", { hidden: true }));
let hidingTimer = null;

export function hideRefusal() {
  clearTimeout(hidingTimer);
  remark.hidden = true;
}

export function showRefusal(card, reason) {
  hideRefusal();
  const column = columnOf(shown.columns, card);
  if (column < 0) return;
  shake(faces[card]);
  Object.assign(remark, { textContent: reason, hidden: false });
  putAt(remark, { x: 0, y: 0 }); // where it has the whole width to spread in
  const size = { width: remark.offsetWidth + 1, height: remark.offsetHeight };
  const place = placeOfRemark(shown, column, size, table.clientWidth);
  if (!place) return hideRefusal();
  putAt(remark, place);
  hidingTimer = setTimeout(hideRefusal, SHOWN_MS);
}

new ResizeObserver(hideRefusal).observe(table);
