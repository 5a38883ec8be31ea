// Show and share the result of a won game. It is worked out from the fact of the win.

import { addressOf } from "../deals.js";
import { today } from "../feed.js";
import { hand, onChange } from "../hand.js";
import { factOfWin, isPractice, isSolversWin, marksByDay } from "../logic/records.js";
import { playSound } from "../sounds.js";
import { allFacts, factOf } from "../store/facts.js";
import { SITE } from "../store/storage.js";
import { streakText } from "../streak.js";
import { dealTitle } from "../title.js";
import { byId, isDialogOpen, setText, tell } from "../view/dom.js";
import { stopFlourish } from "../view/flourishes.js";
import { post, say } from "../view/strip.js";
import { drawWin, isShowingATurn } from "../view/table.js";
import { fillTiles } from "../view/tiles.js";
import { clockTime, site, text } from "../view/words.js";
import { nextDealText } from "./dailies.js";

function againstPar(moves, { par, shortest }) {
  if (!par) return null;
  if (moves === par) return text(shortest ? "win.shortest" : "win.inPar", { par });
  return text(moves > par ? "win.overPar" : "win.underPar", { count: Math.abs(moves - par), par });
}

const joined = (parts) => parts.filter(Boolean).join(" · ");

function circumstances(win) {
  return [
    win.shown && !isSolversWin(win) && text("win.shown", { count: win.shown }),
    win.restarts && text("win.restarts", { count: win.restarts }),
    win.isReplay && text("win.replay"),
    isPractice(win) && text("win.practice"),
  ];
}

/** Return a win's result in one line, to share. */
function resultOf(win, deal) {
  return joined([
    isSolversWin(win) && text("win.bySolver"),
    text("score", { count: win.moves }),
    againstPar(win.moves, deal),
    win.seconds && clockTime(win.seconds), // format 1 had no clock
    win.hints ? text("win.hints", { count: win.hints }) : text("win.noHints"),
    ...circumstances(win),
  ]);
}

/** Return what a daily's win has done for the streak, and when the next is due. */
function dailyText(facts, day) {
  if (marksByDay(facts, SITE).get(day)?.mark === "wonLate") return text("win.late");
  return `${streakText(facts)} ${day === today() ? nextDealText() : ""}`.trim();
}

export function fillStreakOfWin(facts) {
  const day = hand.game.deal.date;
  setText(byId("win-streak"), day ? dailyText(facts, day) : "");
}

/** Return the fact of the win in hand. One that was cleared, or not stored, is made anew. */
const winInHand = (facts) => factOfWin(facts, hand.game) ?? factOf("won", hand.game, "");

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
  const win = winInHand(facts);
  const result = resultOf(win, game.deal);
  const address = new URL(addressOf(game.deal), site.url ?? location.href).href;
  const figures = { moves: win.moves, time: clockTime(win.seconds), hintsTaken: win.hints };
  fillTiles(byId("win-figures"), "win", figures);
  byId("win-title").textContent = text(isSolversWin(win) ? "win.bySolver" : "win.title");
  byId("medal").toggleAttribute("hidden", isSolversWin(win));
  byId("win-deal").textContent = dealTitle(game.deal);
  byId("win-text").textContent = joined([againstPar(win.moves, game.deal), ...circumstances(win)]);
  fillStreakOfWin(facts);
  byId("result").hidden = true;
  byId("shared").replaceChildren();
  byId("share").onclick = () =>
    share(text("win.shared", { name: text("name"), deal: dealTitle(game.deal), result, address }));
  byId("win-dialog").showModal();
}

function postResult() {
  const { isWon, moves } = hand.game;
  if (!isWon || isShowingATurn()) return post("won", null);
  const key = isSolversWin(winInHand(allFacts())) ? "win.noticeOfSolver" : "win.notice";
  post("won", {
    text: text(key, { count: moves.length }),
    label: text("win.result"),
    take: showResult,
  });
}

/** Dance, and then show the result. Call it when the last card has landed. */
export function celebrate() {
  const { changes } = hand;
  say(""); // whatever was said during the finish
  postResult();
  playSound("win");
  if (isDialogOpen()) return;
  const show = () => changes === hand.changes && !isDialogOpen() && showResult();
  const dancing = drawWin();
  if (dancing) setTimeout(show, dancing);
  else show();
}

// By the time that this event comes, the next game may be being dealt.
byId("win-dialog").addEventListener("close", () => hand.game.isWon && stopFlourish());

onChange(postResult);
