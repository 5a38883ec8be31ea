// The page: it joins the game, the table, the player's input and the solver's advice.

import { Game } from "./game.js";
import { listen } from "./input.js";
import { FOUNDATION, describe, label, objection } from "./rules.js";
import { adviceOn, dailyDeal, dealById, newDeal } from "./server.js";
import { draw } from "./table.js";

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

let game = null;
let selected = null;
let hint = null;
let advice = null; // a promise for the position on the table; an older one's answer is dropped
let lastWinnable = 0;

function say(text, isRefusal = false) {
  byId("message").textContent = text;
  byId("message").classList.toggle("refusal", isRefusal);
}

function show() {
  const { date, id, tier, par } = game.deal;
  const title = [date && `Daily ${date}`, id, tier];
  byId("title").textContent = title.filter(Boolean).join(" · ");
  byId("score").textContent = counted(game.moves.length, "move") + (par ? ` · par ${par}` : "");
  byId("undo").disabled = byId("restart").disabled = game.moves.length === 0;
  draw(game.columns, selected, hint);
}

function positionChanged({ mayHaveRecovered }) {
  selected = hint = null;
  say("");
  if (mayHaveRecovered) byId("lost").hidden = true;
  game.save();
  show();
  if (game.isWon) showWin();
  consultSolver();
}

function consultSolver() {
  const asked = (advice = adviceOn(game));
  asked.then(
    (answer) => asked === advice && showVerdict(answer),
    (error) => asked === advice && say(error.message, true),
  );
}

function showVerdict({ verdict, mistake, lost_from_start: lostFromStart }) {
  if (verdict === "unknown") return;
  byId("lost").hidden = verdict === "winnable";
  byId("rewind").hidden = !mistake;
  let text = lostFromStart ? "This deal cannot be won." : "This game can no longer be won.";
  if (mistake) {
    lastWinnable = mistake.number - 1;
    text += ` Move ${mistake.number}, ${describe(mistake.move)}, lost it.`;
  }
  byId("lost-text").textContent = text;
}

function showWin() {
  const over = game.moves.length - game.deal.par;
  const againstPar = over === 0 ? "level with" : `${Math.abs(over)} ${over > 0 ? "over" : "under"}`;
  const parts = [
    counted(game.moves.length, "move"),
    game.deal.par && `${againstPar} par (${game.deal.par})`,
    `with ${game.hints ? counted(game.hints, "hint") : "no hints"}`,
  ];
  byId("win-text").textContent = `${parts.filter(Boolean).join(", ")}.`;
  byId("win").showModal();
}

function rewindTo(count) {
  if (!game) return;
  game.rewindTo(count);
  positionChanged({ mayHaveRecovered: true });
}

const player = {
  move(card, onto) {
    const refusal = onto ? game.play(`${card}>${onto}`) : "An empty column stays empty.";
    if (!refusal) return positionChanged({ mayHaveRecovered: false });
    player.letGo();
    say(refusal, true);
  },

  choose(target) {
    if (!game) return;
    if (selected && selected !== target) return player.move(selected, target);
    if (selected) {
      const canGoHome = !objection(game.columns, `${selected}>${FOUNDATION}`);
      return canGoHome ? player.move(selected, FOUNDATION) : player.letGo();
    }
    if (target && target !== FOUNDATION) {
      selected = target;
      say(hint ? `Hint: ${describe(hint)}.` : `${label(target)} is picked up.`);
      show();
    }
  },

  letGo() {
    if (!game) return;
    selected = null;
    say("");
    show();
  },

  undo: () => rewindTo(game?.moves.length - 1),

  async hint() {
    if (!game || game.isWon) return;
    const asked = advice;
    const answer = await asked.catch(consultSolver);
    if (!answer || asked !== advice) return;
    if (answer.verdict === "unknown") return say("The solver reached its limit: it does not know.");
    if (!answer.move) return say("No move wins from here.");
    if (!hint) game.hints += 1;
    [hint, selected] = [answer.move, null];
    say(`Hint: ${describe(hint)}.`);
    game.save();
    show();
  },
};

async function start(coming) {
  try {
    game = await coming;
  } catch (error) {
    return say(error.message, true);
  }
  if (game.deal.tier) byId("tier").value = game.deal.tier;
  positionChanged({ mayHaveRecovered: true });
}

const fresh = (deal) => new Game(deal);
const dailyGame = () => dailyDeal().then(Game.daily);
const newGame = () => newDeal(byId("tier").value).then(fresh);

function onSubmit(id, makeGame) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    document.activeElement.blur();
    start(makeGame());
  });
}

listen(player);
onSubmit("new-game", newGame);
onSubmit("by-id", () => dealById(byId("deal-id").value).then(fresh));
byId("daily").addEventListener("click", () => start(dailyGame()));
byId("another").addEventListener("click", () => start(newGame()));
byId("hint").addEventListener("click", player.hint);
byId("undo").addEventListener("click", player.undo);
byId("restart").addEventListener("click", () => rewindTo(0));
byId("rewind").addEventListener("click", () => rewindTo(lastWinnable));

// A game in hand is kept. A daily one that is won or untouched gives way to today's.
const saved = Game.current();
const isInHand = saved && !saved.isWon && (saved.moves.length > 0 || !saved.deal.date);
start(isInHand ? saved : dailyGame().catch(newGame));
