// Read a caller's options. One that we do not know is refused, since it may be meant as a rule.

import { GAMES } from "./rules.js";

const DEFAULT_NODE_LIMIT = 1_000_000;
const MAX_NODE_LIMIT = 1e12;
const FLAGS = ["takeBack", "unburiedKings", "short"];
const OF_EVERY_CALL = ["game", "takeBack", "unburiedKings", "signal"];
const AS_IN_OUR_FILES = new Map([
  ["take_back", "takeBack"],
  ["unburied_kings", "unburiedKings"],
]);

function byName(given, names) {
  if (typeof given !== "object" || given === null || Symbol.iterator in given)
    throw new TypeError('options must be an object, such as { game: "portuguese" }');
  for (const key of Object.keys(given))
    if (!names.includes(key) && !AS_IN_OUR_FILES.has(key))
      throw new TypeError(`there is no option ${JSON.stringify(key)}: use ${names.join(", ")}`);
  const options = Object.fromEntries(names.map((name) => [name, given[name]]));
  for (const [key, name] of AS_IN_OUR_FILES) {
    if (given[key] === undefined) continue;
    if (![undefined, given[key]].includes(given[name]))
      throw new TypeError(`${key} and ${name} are one option, and they differ`);
    options[name] = given[key];
  }
  return options;
}

/** Return every option, with its default if it has one. The call may have `ownNames` besides. */
export function readOptions(given = {}, ownNames = ["nodeLimit", "short"]) {
  const named = byName(given, [...OF_EVERY_CALL, ...ownNames]);
  const { game, nodeLimit = DEFAULT_NODE_LIMIT, signal = null, ...others } = named;
  if (game !== undefined && !GAMES.has(game))
    throw new RangeError(`game must be one of ${[...GAMES.keys()].join(", ")}`);
  if (!Number.isInteger(nodeLimit) || nodeLimit < 1 || nodeLimit > MAX_NODE_LIMIT)
    throw new RangeError(`nodeLimit must be a whole number from 1 to ${MAX_NODE_LIMIT}`);
  for (const name of FLAGS) {
    if (others[name] === undefined) others[name] = false;
    if (typeof others[name] !== "boolean") throw new TypeError(`${name} must be true or false`);
  }
  if (signal !== null && !signal.throwIfAborted)
    throw new TypeError("signal must be an AbortSignal, such as an AbortController's signal");
  signal?.throwIfAborted();
  return { game, nodeLimit, signal, ...others };
}
