// Turn a finger or the mouse into gestures.

import { COLUMNS, SUITS, whyNotExposed } from "../../rules.js";
import { LIFT_PIXELS, isRepeat, isTap, respond } from "../logic/gestures.js";
import { isInFlourish, stopFlourish } from "./flourishes.js";
import { placeOf, spotAt, spotsUnder } from "./geometry.js";
import { markDropTarget, piles, spotOfPile } from "./piles.js";
import { dragCard, dropCard, shown, table } from "./table.js";

const pressOf = (event) => ({ at: event.timeStamp, x: event.clientX, y: event.clientY });

/** Give `act` each gesture that is made on the table. It returns what that meant, if anything. */
export function listenToPointer(act) {
  ignoreStrayRepeats();
  let wasPressed = false;
  table.addEventListener("pointerdown", (down) => {
    if (!down.isPrimary || down.button !== 0 || !shown.columns) return;
    wasPressed = true;
    const answer = act({ kind: "touch", press: pressOf(down) });
    if (answer && !answer.stop) follow(down, act);
  });
  // Voice control and some screen readers send a click with no press before it.
  table.addEventListener("click", ({ target, detail }) => {
    if (!wasPressed && !detail && piles.includes(target) && shown.columns)
      act({ kind: "tap", spot: spotOfPile(target, shown.columns) });
    wasPressed = false;
  });
  addEventListener("pointerup", () => setTimeout(() => (wasPressed = false)));
}

/** Give `pointOut` the suit of the foundation that the mouse rests on, and null when it leaves. */
export function listenToHover(pointOut) {
  piles.slice(COLUMNS).forEach((pile, index) => {
    pile.addEventListener("pointerenter", ({ pointerType, buttons }) => {
      if (pointerType === "mouse" && !buttons) pointOut(SUITS[index]);
    });
    pile.addEventListener(
      "pointerleave",
      ({ pointerType }) => pointerType === "mouse" && pointOut(null),
    );
  });
}

function follow(down, act) {
  const { left, top } = table.getBoundingClientRect();
  const spot = spotAt(shown.sizes, shown.columns, {
    x: down.clientX - left,
    y: down.clientY - top,
  });
  const hasNotArrived = isInFlourish(spot.card);
  stopFlourish();
  if (hasNotArrived) return;

  const canLift = spot.card && !whyNotExposed(shown.columns, spot.card);
  const start = spot.card && placeOf(shown.sizes, shown.columns, spot.card);
  const cornerAt = (event) => ({
    x: start.x + event.clientX - down.clientX,
    y: start.y + event.clientY - down.clientY,
  });
  const distanceTo = (event) =>
    Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
  function dropAt(event) {
    const onto = canLift ? spotsUnder(shown.sizes, shown.columns, cornerAt(event)) : [];
    return { kind: "drop", spot, onto };
  }
  let furthest = 0;
  let isSecondClick = false;

  const listeners = new AbortController();
  function on(type, handler) {
    const ifSamePointer = (event) => event.pointerId === down.pointerId && handler(event);
    addEventListener(type, ifSamePointer, { signal: listeners.signal });
  }
  function finish() {
    listeners.abort();
    if (canLift) dropCard(spot.card);
    markDropTarget(null);
  }

  // A pointer event has no count of clicks.
  addEventListener("mousedown", ({ detail }) => (isSecondClick = detail === 2), {
    signal: listeners.signal,
  });
  on("pointermove", (event) => {
    furthest = Math.max(furthest, distanceTo(event));
    if (!canLift || furthest <= LIFT_PIXELS) return;
    dragCard(spot.card, cornerAt(event));
    markDropTarget(respond({ columns: shown.columns }, dropAt(event)).move);
  });
  on("pointercancel", finish);
  addEventListener("keydown", ({ key }) => key === "Escape" && finish(), {
    signal: listeners.signal,
  });
  on("pointerup", (event) => {
    finish();
    const [end, milliseconds] = [distanceTo(event), event.timeStamp - down.timeStamp];
    if (isTap({ furthest: Math.max(furthest, end), end, milliseconds })) {
      act({ kind: "tap", spot, press: { ...pressOf(down), isSecondClick } });
    } else {
      act(dropAt(event));
    }
  });
}

/**
 * Swallow the second tap of a double tap if something else has come under the finger, as when the
 * first opens a dialog, closes one, or takes a notice away.
 */
function ignoreStrayRepeats() {
  const controlOf = (node) => node?.closest("#table") ?? node?.closest("button, a, label, dialog");
  const hasChangedAt = ({ x, y, control }) =>
    controlOf(document.elementFromPoint(x, y)) !== control;
  let [beforeLast, last] = [null, null];
  let isStray = false;

  function swallow(event) {
    event.preventDefault();
    event.stopPropagation();
  }
  function onPress(event) {
    const press = pressOf(event);
    isStray = isRepeat(last, press) && hasChangedAt(last);
    if (isStray) swallow(event);
    else [beforeLast, last] = [last, { ...press, control: controlOf(event.target) }];
  }
  function onClick(event) {
    const isSlowRepeat = event.detail === 2 && beforeLast && hasChangedAt(beforeLast);
    if ((isStray && event.detail > 0) || isSlowRepeat) swallow(event);
  }
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("click", onClick, { capture: true });
}
