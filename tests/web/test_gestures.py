"""What a gesture means, as a pure function in Node."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from bakers_dozen import deal, solve
from bakers_dozen.engine.notation import parse_layout
from support.node import in_node, module_in
from support.unpruned import wander

PLAYER = Path(__file__).with_name("random_gestures.mjs").as_uri()
WORDS = json.loads((Path(__file__).parents[2] / "web/languages/en.json").read_bytes())


def positions(count):
    """From all stages of won games, a little off the winning line."""
    rng = random.Random(19)
    for number in range(1, count + 1):
        start = deal(f"bd:19:{number}")
        line = (solve(start).solution or "").split()
        yield wander(
            rng, start.trail(line[: rng.randrange(len(line) + 1) * 3 // 4])[-1], rng.randrange(3)
        )[0]


@pytest.fixture(scope="module")
def log(master_site):
    play = f"""async ([columns, options]) => (await import("{PLAYER}")).playCarelessly(
        {module_in(master_site, "gestures.js")}, {module_in(master_site, "rules.js")},
        columns, options)"""
    games = [
        (position.column_names, {"seed": seed, "oneTap": seed % 4 > 0, "count": 120})
        for seed, position in enumerate(positions(150))
    ]
    return [entry for game in in_node(master_site, play, games) for entry in game]


def moves_of(entry):
    return [answer["move"] for answer in entry["answers"] if "move" in answer]


def test_one_gesture_makes_one_legal_move_at_most(log):
    assert sum(len(entry["answers"]) > 1 and len(moves_of(entry)) for entry in log) > 200
    for entry in log:
        legal = {str(move) for move in parse_layout(entry["layout"]).legal_moves()}
        assert len(moves_of(entry)) <= 1 and set(moves_of(entry)) <= legal, entry
        assert all(len(answer) <= 1 for answer in entry["answers"]), entry


def test_only_the_card_that_was_touched_held_or_hinted_moves(log):
    causes = Counter()
    for entry in log:
        for move in moves_of(entry):
            card, onto = move.split(">")
            spot, touched = entry["spot"], entry["spot"].get("card")
            if entry["kind"] == "drop":
                assert card == touched, entry
                assert onto in [each.get("card", "F") for each in entry["onto"] if each], entry
                causes["dragged"] += 1
            elif entry["held"]:
                assert card == entry["held"], entry
                assert touched in (card, onto) or onto == "F", entry
                causes["held"] += 1
            elif card != touched:
                assert move == entry["hint"], entry
                assert touched == onto or spot == {"foundation": card[1]}, entry
                causes["hinted"] += 1
            else:
                causes["touched"] += 1
    assert len(causes) == 4 and min(causes.values()) > 20


def test_every_refusal_gives_its_reason(log):
    refusals = [each["refusal"] for entry in log for each in entry["answers"] if "refusal" in each]
    for refusal in refusals:
        WORDS[f"refusal.{refusal['reason']}"].format(**refusal)
    given = {f"refusal.{refusal['reason']}" for refusal in refusals}
    assert given == {key for key in WORDS if key.startswith("refusal.")}
    assert all(entry["answers"][0] for entry in log), "a gesture met with silence"


def test_a_card_that_one_tap_sends_home_never_loses_a_won_game(master_site):
    """Every play that is on offer is tapped. Some do lose, and those must be among the held."""
    offered = [
        (position, str(move))
        for position in positions(700)
        if solve(position).verdict == "winnable"
        for move in position.legal_moves()
        if move.onto is None
    ]
    tap = f"""async ([columns, card]) => {module_in(master_site, "gestures.js")}.respond(
        {{ columns, oneTap: true }}, {{ kind: "tap", spot: {{ card }} }})"""
    answers = in_node(master_site, tap, [(each.column_names, move[:2]) for each, move in offered])
    outcomes = Counter(
        (answer.get("move") == move, solve(position.trail([move])[-1]).verdict)
        for (position, move), answer in zip(offered, answers, strict=True)
    )
    assert outcomes[True, "unwinnable"] == 0
    assert outcomes[True, "winnable"] > 200 and outcomes[False, "unwinnable"] > 0


def test_a_safe_play_is_safe_in_small_endgames(master_site):
    """With few ranks left parents are scarce, so a rule that is too bold soon loses a game."""
    rng, offered = random.Random(20), []
    while len(offered) < 4000:
        cards = [rank + suit for suit in "CDHS" for rank in "6789TJQK"[rng.randrange(4) :]]
        rng.shuffle(cards)
        width = rng.randrange(5, 9)
        columns = [sorted(cards[at::width], key=lambda card: card[0] != "K") for at in range(width)]
        position = parse_layout("/".join(map(" ".join, columns)))
        if solve(position).verdict == "winnable":
            offered += [(position, move) for move in position.legal_moves() if move.onto is None]
    is_safe = f"async (given) => {module_in(master_site, 'obvious.js')}.isSafeRank(...given)"
    safe = in_node(master_site, is_safe, [(p.column_names, m.card // 4) for p, m in offered])
    loses = [solve(position.play(move)).verdict == "unwinnable" for position, move in offered]
    outcomes = Counter(zip(safe, loses, strict=True))
    assert outcomes[True, True] == 0 and outcomes[True, False] > 500 and outcomes[False, True] > 10
