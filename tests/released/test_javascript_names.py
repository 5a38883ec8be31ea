"""bakers-dozen.js in each release. Lines are added here, and never changed or removed."""

from support.known import PYSOL_1
from support.node import in_node

USES = """async () => {
  const won = await game.solve("pysol:1", { nodeLimit: 5000, short: true });
  const refusal = (act) => { try { act(); } catch (error) { return error; } };
  const illegal = refusal(() => game.replay("pysol:1", ["AD>F", "6H>F"]));
  return {
    layout: game.deal("pysol:1"),
    won,
    replayed: game.replay(won.layout.split("/").map((column) => column.split(" ")), won.solution),
    lost: await game.hint("bd:0:4", "6C>7S 9S>TC", { nodeLimit: 100000 }),
    illegal: [illegal.number, illegal.message],
  };
}"""


def test_the_four_functions(master_site):
    (used,) = in_node(master_site, USES, [None])
    won, lost = used["won"], used["lost"]
    assert (used["layout"], won["id"], won["verdict"]) == (PYSOL_1, "pysol:1", "winnable")
    assert won["par_lower_bound"] <= won["par"] == won["moves"] == used["replayed"]
    assert won["nodes"] > 0 and won["shortest"] is False
    assert (lost["verdict"], lost["move"], lost["line"]) == ("unwinnable", None, None)
    assert lost["mistake"].keys() >= {"number", "move", "better"}
    assert lost["lost_from_start"] is False and lost["assumes"]
    assert used["illegal"] == [2, "move 2 (6H>F) is illegal: 6H is covered by JH"]
