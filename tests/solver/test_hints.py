import random

from bakers_dozen import Verdict, deal
from bakers_dozen.engine.notation import parse_moves
from bakers_dozen.solver import hints
from bakers_dozen.solver.hints import advise
from bakers_dozen.solver.solve import decide
from bakers_dozen.solver.verdict import Result
from support.unpruned import wander


def random_games(seed, count, longest):
    rng = random.Random(seed)
    for number in range(1, count + 1):
        start = deal(f"bd:{seed}:{number}")
        yield start, *wander(rng, start, rng.randrange(longest))


def test_following_fresh_hints_wins_without_a_loop():
    won = 0
    for _, position, _ in random_games(11, 600, 40):
        if advise(position).verdict != Verdict.WINNABLE:
            continue
        seen = set()
        while not position.is_won:
            assert position not in seen
            seen.add(position)
            position = position.play(*parse_moves(advise(position).move))
        won += 1
    assert won > 300


def test_the_move_that_lost_is_named_with_a_better_one():
    named = 0
    for start, _, moves in random_games(12, 100, 120):
        if mistake := advise(start, moves).mistake:
            before, after = start.trail(moves)[mistake.number - 1 : mistake.number + 1]
            assert mistake.move == str(moves[mistake.number - 1])
            assert decide(after).verdict == Verdict.UNWINNABLE
            assert decide(before.play(*parse_moves(mistake.better))).verdict == Verdict.WINNABLE
            named += 1
    assert named > 20


def test_a_deal_lost_from_the_start_blames_no_move():
    start = deal("pysol:64")
    hint = advise(start, start.legal_moves()[:1])
    assert (hint.verdict, hint.move, hint.mistake, hint.lost_from_start) == (
        "unwinnable",
        None,
        None,
        True,
    )


def test_at_the_limit_it_does_not_know():
    assert advise(deal("pysol:1"), node_limit=5) == hints.Hint(Verdict.UNKNOWN)


def test_no_move_is_blamed_across_an_unknown_position(monkeypatch):
    start, moves, mistake = next(
        (start, moves, mistake)
        for start, _, moves in random_games(12, 100, 120)
        if (mistake := advise(start, moves).mistake)
    )
    hidden = start.trail(moves)[mistake.number - 1]

    def decide_all_but_one(position, *arguments, **options):
        return (
            Result(Verdict.UNKNOWN, 1)
            if position == hidden
            else decide(position, *arguments, **options)
        )

    monkeypatch.setattr(hints, "decide", decide_all_but_one)
    assert advise(start, moves) == hints.Hint(Verdict.UNWINNABLE)
