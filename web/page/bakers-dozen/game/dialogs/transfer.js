// Save a player's games to a file, and merge such a file in.

import { today } from "../feed.js";
import { catchUp } from "../hand.js";
import { BadFile, MOST_MEGABYTES, gamesFile, readGamesFile } from "../logic/games-file.js";
import { matchDays } from "../match-days.js";
import { allFacts, restoreFacts } from "../store/facts.js";
import { mergeGame, savedGames } from "../store/saves.js";
import { SITE, isAnythingUnsaved } from "../store/storage.js";
import { element } from "../view/dom.js";
import { leftToRight, text } from "../view/words.js";

const DOWNLOAD_STARTS_WITHIN_MS = 60_000;

/** Hand a file of all the games to the browser, and return what to tell the player. */
export function saveToFile() {
  const content = gamesFile(
    SITE,
    savedGames(() => true),
    allFacts(),
  );
  const href = URL.createObjectURL(new Blob([content], { type: "application/json" }));
  const name = `bakers-dozen-${today()}.json`;
  element("a", "", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_WITHIN_MS);
  return text("file.saved", { name: leftToRight(name) });
}

/** Merge a file's games into those here, and return what to tell the player. */
export async function mergeFile(file) {
  try {
    if (file.size > MOST_MEGABYTES * 1e6) throw new BadFile("tooLarge", { count: MOST_MEGABYTES });
    const { games, facts } = readGamesFile(await file.text().catch(() => ""), SITE);
    const newFacts = restoreFacts(facts);
    const count = games.filter(mergeGame).length;
    matchDays();
    catchUp("file.gameInHand");
    if (isAnythingUnsaved()) return text("storage.failing");
    if (count) return text("file.merged", { count });
    return text(newFacts ? "file.onlyRecords" : "file.nothingNew");
  } catch (error) {
    if (!(error instanceof BadFile)) throw error;
    return text(`file.${error.reason}`, error.values);
  }
}
