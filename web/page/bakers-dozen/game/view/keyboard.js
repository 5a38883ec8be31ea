// Turn keys into gestures and commands.

import { isRepeat } from "../logic/gestures.js";
import { byId, isDialogOpen } from "./dom.js";
import { boardText, focusTable, pileInNextRow, piles, spotOfPile } from "./piles.js";
import { isReadingText, scrollToGame } from "./scrolling.js";
import { announce } from "./strip.js";
import { shown } from "./table.js";

const GESTURES = { enter: "tap", " ": "pick", f: "home" };
const BUTTON_KEYS = ["Enter", " "];
const MAY_REPEAT = /^(arrow|u$|r$|z$|y$)/; // a key that is held down must not play card after card

/** Name a key in lower case. A letter that is not Latin is known by its place on the keyboard. */
function keyOf({ key = "", code = "" }) {
  const isOtherLetter = /^\P{ASCII}$/u.test(key) && code.startsWith("Key");
  return (isOtherLetter ? code.slice("Key".length) : key).toLowerCase();
}

/** Return false for a key typed while reading the text under the game, or in an owner's form. */
const isForTheGame = ({ target }) =>
  target === document.body ? !isReadingText() : byId("game").contains(target);

let lastPress = null;

/** Return whether a key repeats one whose button sent the focus to a pile. It must play no card. */
function isStrayRepeat({ timeStamp, key, target }) {
  const before = lastPress;
  lastPress = { at: timeStamp, x: 0, y: 0, key, target };
  const cameFromAButton =
    isRepeat(before, lastPress) && before.key === key && !piles.includes(before.target);
  return cameFromAButton && piles.includes(target) && BUTTON_KEYS.includes(key);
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
    const isCommand = Object.hasOwn(commands, key);
    if (isCommand || BUTTON_KEYS.includes(event.key)) scrollToGame();
    if (!isCommand) return;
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
    arrowup: focusTable,
    arrowdown: focusTable,
    home: () => focusOn(0),
    end: () => focusOn(-1),
    escape: () => player.act({ kind: "letGo" }),
    b: () => announce(boardText(shown.columns)),
    h: player.hint,
    u: player.undo,
    r: player.redo,
  };
  // Space would scroll the game away from anything but a button.
  if (index < 0) return pile.matches("button") ? anywhere : { ...anywhere, " ": focusTable };

  const onAPile = {
    arrowup: () => pileInNextRow(shown.sizes, pile, -1).focus(),
    arrowdown: () => pileInNextRow(shown.sizes, pile, 1).focus(),
  };
  if (Object.hasOwn(GESTURES, key))
    onAPile[key] = () => player.act({ kind: GESTURES[key], spot: spotOfPile(pile, shown.columns) });
  return { ...anywhere, ...onAPile };
}
