// Write and read the file that takes a player's games to another device. It is checked whole before
// any is used, and refused with a BadFile whose `reason` is a key of the words, after "file.".

import { BadInput, Unsound, checkedFact, checkedGame } from "./checks.js";

const KIND = "bakers-dozen games";
const FORMAT = 4; // it has facts that a page of format 3 would take for damage
const FORMATS_READ = [3, FORMAT];

export const MOST_MEGABYTES = 20;
const MOST_CHARACTERS_OF_A_GAME = 300_000;
const MOST_ATTEMPTS = 1000;

export class BadFile extends BadInput {}

export function gamesFile(site, games, facts) {
  return JSON.stringify({ kind: KIND, format: FORMAT, site, games, facts });
}

/** Return a file's games and facts. Its own site's become `site`'s, in case that has moved. */
export function readGamesFile(text, site) {
  let file = null;
  try {
    file = JSON.parse(text);
  } catch {
    throw new BadFile("notOurs");
  }
  if (file?.kind !== KIND) throw new BadFile("notOurs");
  if (file.format > FORMAT) throw new BadFile("newer");
  if (!FORMATS_READ.includes(file.format) || ![file.games, file.facts].every(Array.isArray))
    throw new BadFile("notOurs");

  const games = checkedAll(file.games, boundedGame, "badGame");
  const facts = checkedAll(file.facts, checkedFact, "badFact");
  for (const each of [...games, ...facts]) if (each.site === file.site) each.site = site;
  return { games, facts };
}

function boundedGame(given) {
  const isTooLarge =
    JSON.stringify(given).length > MOST_CHARACTERS_OF_A_GAME ||
    given?.earlier?.length > MOST_ATTEMPTS;
  if (isTooLarge) throw new Unsound("moves");
  return checkedGame(given);
}

function checkedAll(entries, check, reason) {
  return entries.map((entry, index) => {
    try {
      return check(entry);
    } catch (error) {
      throw new BadFile(reason, {
        number: index + 1,
        part: error instanceof Unsound ? error.message : "?",
      });
    }
  });
}
