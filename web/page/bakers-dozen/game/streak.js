// Say how the player's streak stands.

import { feed, today } from "./feed.js";
import { streaks } from "./logic/records.js";
import { SITE } from "./store/storage.js";
import { dateText, text } from "./view/words.js";

export const streakIn = (facts) => streaks(facts, SITE, today(), feed.index);

export const atStakeText = ({ day, count }) =>
  text("dailies.atStake", { date: dateText(day), count });

/** Return the sentences that a streak calls for, or "" if there is none. */
export function streakText(facts) {
  const { current, atStake } = streakIn(facts);
  const sentences = current ? [text("dailies.streak", { count: current })] : [];
  if (atStake) sentences.push(atStakeText(atStake));
  return sentences.join(" ");
}
