// Name a deal for the player.

import { isReplaced } from "./feed.js";
import { dateText, leftToRight, text } from "./view/words.js";

function dealName({ date, number, id }) {
  if (!date) return id ? leftToRight(id) : text("deal.board");
  const day = dateText(date, { day: "numeric", month: "short" });
  const key = number ? "deal.daily" : "deal.dailyWithoutNumber";
  return text(key, { number: String(number), date: day });
}

export function dealTitle(deal) {
  const name = dealName(deal);
  if (isReplaced(deal)) return text("deal.replaced", { deal: name });
  return deal.tier ? text("deal.withTier", { deal: name, tier: text(`tier.${deal.tier}`) }) : name;
}
