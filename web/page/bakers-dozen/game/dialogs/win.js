// The result of a won game, to see and to share. It is worked out from the fact of the win.

import { addressOf } from "../deals.js";
import { today } from "../feed.js";
import { hand, onChange } from "../hand.js";
import { isOnTime, lastWinOf, streaks } from "../logic/records.js";
import { allFacts, factOf } from "../store/facts.js";
import { SITE } from "../store/storage.js";
import { byId, isDialogOpen, tell } from "../view/dom.js";
import { post } from "../view/notices.js";
import { isShowingATurn } from "../view/table.js";
import { clockTime, dealTitle, text } from "../view/words.js";

function againstPar(moves, { par, shortest }) {
  if (!par) return null;
  if (moves === par) return text(shortest ? "win.shortest" : "win.inPar");
  return text(moves > par ? "win.overPar" : "win.underPar", { count: Math.abs(moves - par) });
}

function resultOf({ moves, seconds, hints, restarts, isReplay }, deal) {
  const parts = [text("score", { count: moves }), againstPar(moves, deal)];
  if (seconds) parts.push(clockTime(seconds)); // format 1 had no clock
  parts.push(hints ? text("win.hints", { count: hints }) : text("win.noHints"));
  if (restarts) parts.push(text("win.restarts", { count: restarts }));
  if (isReplay) parts.push(text("win.replay"));
  return parts.filter(Boolean).join(" · ");
}

function streakText(facts, win) {
  if (!win.day) return "";
  const isCounted = facts.some(
    (fact) => fact.kind === "won" && fact.day === win.day && isOnTime(fact),
  );
  if (!isCounted) return text("win.late");
  const { current } = streaks(facts, SITE, today());
  return current ? text("dailies.streak", { count: current }) : "";
}

async function share(result) {
  Object.assign(byId("result"), { value: result, hidden: false });
  try {
    if (navigator.share && matchMedia("(hover: none)").matches)
      return await navigator.share({ text: result });
    await navigator.clipboard.writeText(result);
    tell(byId("shared"), text("win.copied"));
  } catch {
    byId("result").select();
    tell(byId("shared"), text("win.copyThis"));
  }
}

function showResult() {
  const { game } = hand;
  const facts = allFacts();
  // Full storage may have taken another tab's save, and not its fact.
  const win = lastWinOf(facts, game.cards) ?? factOf("won", game, "");
  const result = resultOf(win, game.deal);
  const address = new URL(addressOf(game.deal), location.href).href;
  byId("win-text").textContent = result;
  byId("win-streak").textContent = streakText(facts, win);
  byId("result").hidden = true;
  byId("shared").replaceChildren();
  byId("share").onclick = () =>
    share(text("win.shared", { deal: dealTitle(game.deal), result, address }));
  byId("win-dialog").showModal();
}

function postResult() {
  const { isWon, moves } = hand.game;
  if (!isWon || isShowingATurn()) return post("won", null);
  post("won", {
    text: text("win.notice", { count: moves.length }),
    label: text("win.result"),
    take: showResult,
  });
}

/** When the last card has landed. */
export function celebrate() {
  postResult();
  if (!isDialogOpen()) showResult();
}

onChange(postResult);
