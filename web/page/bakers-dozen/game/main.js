// Join the buttons to what they do, and open the game that the page's address names.
//
//   logic/     what is true of a game, a gesture or a record, with no document and no storage
//   boards/    reading a pasted board
//   store/     what is kept in the browser
//   view/      the table, the status strip, the words, and listening to fingers and keys
//   dialogs/   one file for each dialog
//
// The files beside this one join those together.

import { startClock } from "./clock.js";
import { showDailies, watchFeed } from "./daily.js";
import { showNewGame } from "./dialogs/new-game.js";
import { applyLooks, showSettings } from "./dialogs/settings.js";
import { showStatistics } from "./dialogs/statistics.js";
import { catchUp, hand, mark } from "./hand.js";
import { watchForLosses } from "./loss.js";
import { keepForOffline } from "./offline.js";
import { openFirst, openFromHistory, openNew } from "./opening.js";
import { player } from "./player.js";
import { showMe } from "./show-me.js";
import { adoptOldSaves } from "./store/old-saves.js";
import { watchStorage } from "./store/storage.js";
import { keepBarsFitted } from "./view/bars.js";
import { breather, byId, dialogs, isDialogOpen } from "./view/dom.js";
import { listenToKeys } from "./view/keyboard.js";
import { focusTable } from "./view/piles.js";
import { listenToHover, listenToPointer } from "./view/pointer.js";
import { watchScrolling } from "./view/scrolling.js";
import { post, say } from "./view/strip.js";
import { text } from "./view/words.js";
import { welcomeNewcomer } from "./welcome.js";

const CLICKS = {
  daily: showDailies,
  new: showNewGame,
  statistics: showStatistics,
  settings: showSettings,
  help: () => byId("help-dialog").showModal(),
  restart: player.restart,
  undo: player.undo,
  redo: player.redo,
  showMe: ({ detail }) => detail < 2 && showMe(), // a double tap must not stop it again
  hint: player.hint,
  another: () => openNew(hand.game.deal.tier ?? "medium"),
};

/** A dialog closes by its button, by a link in it, or by a press and release outside it. */
function makeClosable(dialog) {
  function isOutside({ target, clientX: x, clientY: y }) {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (x < left || x > right || y < top || y > bottom);
  }
  let wasPressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => (wasPressedOutside = isOutside(event)));
  dialog.addEventListener("click", (event) => {
    if (event.target.closest("[data-close], a") || (wasPressedOutside && isOutside(event)))
      dialog.close();
  });
  dialog.addEventListener("close", () => {
    if (document.activeElement === document.body && !isDialogOpen()) focusTable();
  });
}

for (const [id, act] of Object.entries(CLICKS)) byId(id).addEventListener("click", act);
dialogs.forEach(makeClosable);
listenToPointer(player.act);
listenToHover((wanted) => hand.game && !hand.held && mark({ wanted }));
listenToKeys(player);
addEventListener("popstate", openFromHistory);
addEventListener("storage", () => catchUp());

say("");
applyLooks();
keepBarsFitted();
watchScrolling();
watchStorage((isFailing) =>
  post("storage", isFailing ? { text: text("storage.failing"), isDismissible: true } : null),
);
watchForLosses({ goBack: player.goBack, newGame: showNewGame });
adoptOldSaves();
welcomeNewcomer();
await breather();
watchFeed();
startClock();
await openFirst();
keepForOffline();
