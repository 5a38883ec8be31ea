import itertools
import random
import statistics

import pytest

from bakers_dozen import Verdict, deal, replay, shorten
from bakers_dozen.engine.moves import parse_moves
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


def hinted_game(position, ask):
    moves, seen = [], set()
    while not position.is_won:
        assert position not in seen
        seen.add(position)
        hint = ask(position, moves)
        assert hint.line.split()[0] == hint.move and replay(position, hint.line)
        moves += parse_moves(hint.move)
        position = position.play(moves[-1])
    assert all(move.card != following.card for move, following in itertools.pairwise(moves))
    return moves


@pytest.mark.parametrize("hops_ahead", [3, 0], ids=["as shipped", "always falling back"])
def test_following_fresh_hints_wins_without_a_loop(monkeypatch, hops_ahead):
    monkeypatch.setattr(hints, "_MOST_HOPS_AHEAD", hops_ahead)
    starts = [each for _, each, _ in random_games(11, 50, 40) if decide(each).solution]
    games = [hinted_game(start, lambda position, _: advise(position)) for start in starts]
    assert len(games) > 25 and statistics.median(map(len, games)) <= 90


def test_with_the_moves_given_hints_keep_to_one_line_near_par():
    over = []
    for start, _, _ in random_games(13, 30, 1):
        game = hinted_game(start, lambda _, moves, start=start: advise(start, moves))
        assert game == parse_moves(advise(start).line)
        over.append(len(game) - shorten(start, decide(start).solution).par)
    assert statistics.median(over) <= 3


def test_a_won_game_has_an_empty_line():
    start = deal("pysol:1")
    assert advise(start, parse_moves(decide(start).solution)) == hints.Hint("winnable", line="")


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
