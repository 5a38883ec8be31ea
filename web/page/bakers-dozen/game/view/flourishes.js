// Animate the dealing of a game, a refusal, and the dance of a win. None changes where a card
// lies, so each can be cut off at any moment.

import { RANKS, SUITS } from "../../rules.js";
import { isMotionReduced } from "./dom.js";
import { placeOf } from "./geometry.js";

const DEAL_STEP_MS = 13;
const DEAL_FLIGHT_MS = 300;
const SHAKE_MS = 300;
const DANCE_STEP_MS = 14;
const DANCE_FLIGHT_MS = 900;
const DANCE_FRAMES = 10;

const running = new Map(); // by card
let isInARing = false;

export function stopFlourish() {
  for (const animation of running.values()) animation.cancel();
  running.clear();
  isInARing = false;
}

export const isInFlourish = (card) => running.get(card)?.playState === "running";

/** Deal the cards row by row, from a pack that lies beyond the foot of the table. */
export function dealOut(faces, { sizes, columns }, room) {
  if (isMotionReduced()) return;
  const depthOf = (card) => placeOf(sizes, columns, card).depth;
  const pack = `${(room.width - sizes.width) / 2}px ${room.height + sizes.width / 2}px`;
  const order = columns.flat().sort((a, b) => depthOf(a) - depthOf(b));
  order.forEach((card, turn) => {
    const timing = {
      delay: turn * DEAL_STEP_MS,
      duration: DEAL_FLIGHT_MS,
      easing: "ease-out",
      fill: "backwards",
    };
    running.set(
      card,
      faces[card].animate([{ translate: pack, rotate: "-20deg", offset: 0 }], timing),
    );
  });
}

/** Shake a card that cannot do what was asked. */
export function shake(face) {
  const frames = [0, -4, 4, -3, 2, 0].map((degrees) => ({ rotate: `${degrees}deg` }));
  if (!isMotionReduced()) face.animate(frames, SHAKE_MS);
}

/** Swirl the deck out into a ring, where it stays. Return the milliseconds to wait for it. */
export function dance(faces, { sizes }, room) {
  if (isMotionReduced()) return 0;
  const middle = { x: (room.width - sizes.width) / 2, y: (room.height - sizes.height) / 2 };
  const radius = { x: Math.min(middle.x - sizes.width / 4, middle.y * 2.4), y: middle.y - 8 };

  function frameAt(angle, reach) {
    const x = middle.x + radius.x * reach * Math.sin(angle);
    const y = middle.y - radius.y * reach * Math.cos(angle);
    return { translate: `${x}px ${y}px`, rotate: `${angle}rad` };
  }

  const deck = [...SUITS].flatMap((suit) => [...RANKS].reverse().map((rank) => rank + suit));
  deck.forEach((card, turn) => {
    const end = 2 * Math.PI * (1 - turn / deck.length);
    const frames = Array.from({ length: DANCE_FRAMES }, (_, step) => {
      const share = (step + 1) / DANCE_FRAMES;
      return { ...frameAt(end * share, 0.7 + 0.3 * share), offset: share };
    });
    const timing = {
      delay: turn * DANCE_STEP_MS,
      duration: DANCE_FLIGHT_MS,
      easing: "ease-out",
      fill: "forwards",
    };
    running.set(card, faces[card].animate(frames, timing));
  });
  isInARing = true;
  return deck.length * DANCE_STEP_MS + DANCE_FLIGHT_MS / 2;
}

/** Fit any ring of cards to a table that has changed its size. */
export function refitRing(faces, shown, room) {
  if (!isInARing) return;
  stopFlourish();
  dance(faces, shown, room);
  for (const animation of running.values()) animation.finish();
}
