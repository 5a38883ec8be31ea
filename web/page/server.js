// The requests that the page makes.

async function ask(path, options) {
  let response;
  try {
    response = await fetch(`/api/${path}`, options);
  } catch {
    throw new Error("The server does not answer. Is bakers-dozen play still running?");
  }
  const reply = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Error(`Sorry, ${reply.error}.`);
  return reply;
}

export const dailyDeal = () => ask("daily");
export const newDeal = (tier) => ask(`new?${new URLSearchParams({ tier })}`);
export const dealById = (id) => ask(`deal?${new URLSearchParams({ id })}`);

export function adviceOn(game) {
  const layout = game.deal.columns.map((column) => column.join(" ")).join("/");
  return ask("hint", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ layout, moves: game.moves.join(" ") }),
  });
}
