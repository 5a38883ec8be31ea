// Turn keys into gestures and commands.

import { isRepeat } from "../logic/gestures.js";
import { byId, isDialogOpen } from "./dom.js";
import { announce } from "./strip.js";
import { boardText, pileInNextRow, piles, spotOfPile } from "./piles.js";
import { shown } from "./table.js";

const GESTURES = { enter: "tap", " ": "pick", f: "home" };
const MAY_REPEAT = /^(arrow|u$|r$|z$|y$)/; // a key that is held down must not play card after card

/** Name a key in lower case. A letter that is not Latin is known by its place on the keyboard. */
function keyOf({ key = "", code = "" }) {
  const isOtherLetter = /^\P{ASCII}$/u.test(key) && code.startsWith("Key");
  return (isOtherLetter ? code.slice("Key".length) : key).toLowerCase();
}

/** Return false for a key typed in the text under the game, or in a form of the owner's. */
const isForTheGame = ({ target }) => target === document.body || byId("game").contains(target);

let lastPress = null;

/** Return whether a key repeats one whose button sent the focus to a pile. It must play no card. */
function isStrayRepeat({ timeStamp, key, target }) {
  const before = lastPress;
  lastPress = { at: timeStamp, x: 0, y: 0, key, target };
  const cameFromAButton =
    isRepeat(before, lastPress) && before.key === key && !piles.includes(before.target);
  return cameFromAButton && piles.includes(target) && (key === "Enter" || key === " ");
}

/** Pass keys on to `player`, which has `act` for a gesture, and `hint`, `undo` and `redo`. */
export function listenToKeys(player) {
  document.addEventListener("keydown", (event) => {
    if (isStrayRepeat(event)) return event.preventDefault();
    if (!isForTheGame(event)) return;
    if (isDialogOpen() || event.altKey || !shown.columns) return;
    const key = keyOf(event);
    const commands =
      event.ctrlKey || event.metaKey ? withControl(player, event) : withoutControl(player, key);
    if (!Object.hasOwn(commands, key)) return;
    event.preventDefault();
    if (!event.repeat || MAY_REPEAT.test(key)) commands[key]();
  });
  // Firefox would click the pile when Space comes up.
  for (const pile of piles)
    pile.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
}

function withControl(player, { shiftKey }) {
  return { z: shiftKey ? player.redo : player.undo, y: player.redo };
}

function withoutControl(player, key) {
  const pile = document.activeElement;
  const index = piles.indexOf(pile);
  const focusOn = (place) => piles.at(place % piles.length).focus();
  const anywhere = {
    arrowright: () => focusOn(index + 1),
    arrowleft: () => focusOn(Math.max(index, 0) - 1),
    escape: () => player.act({ kind: "letGo" }),
    b: () => announce(boardText(shown.columns)),
    h: player.hint,
    u: player.undo,
    r: player.redo,
  };
  if (index < 0) return anywhere;

  const onAPile = {
    arrowup: () => pileInNextRow(shown.sizes, pile, -1).focus(),
    arrowdown: () => pileInNextRow(shown.sizes, pile, 1).focus(),
    home: () => focusOn(0),
    end: () => focusOn(-1),
  };
  if (Object.hasOwn(GESTURES, key))
    onAPile[key] = () => player.act({ kind: GESTURES[key], spot: spotOfPile(pile, shown.columns) });
  return { ...anywhere, ...onAPile };
}
