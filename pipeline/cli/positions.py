"""The commands on single deals and positions."""

import itertools
import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ... import positions
from ...engine.dealers import parse_id
from ...engine.errors import InputError
from ...engine.formats.deal_files import Deal
from ...engine.formats.writing import Format, format_position
from ...engine.notation import describe_move, parse_moves
from ...solver.verdict import DEFAULT_NODE_LIMIT, Result, Verdict, check_node_limit
from ..messages import counted, log
from .options import AsJson, NodeLimit

if TYPE_CHECKING:
    from ...solver.grading.short_lines import ShortLine
    from ...solver.hints import Hint

_TARGET = "A deal id, a layout, a file in any known form, or - for standard input."


def deal(
    deal_id: Annotated[str, typer.Argument(metavar="ID", help="bd:SEED:N, pysol:N or kpat:N.")],
    form: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="How to write it.")
    ] = Format.LAYOUT,
) -> None:
    """Show a deal, or write it in another program's format."""
    parsed = parse_id(deal_id)
    print(format_position(parsed.deal(), form, str(parsed)))


def solve(
    targets: Annotated[list[str], typer.Argument(metavar="TARGET...", help=_TARGET)],
    node_limit: NodeLimit = DEFAULT_NODE_LIMIT,
    short: Annotated[
        bool, typer.Option("--short", help="Give the shortest line known, and par.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Decide deals or positions, and print their solutions."""
    check_node_limit(node_limit)
    for each in itertools.chain.from_iterable(map(positions.read_target, targets)):
        _warn(each)
        result, line = positions.solve(each.position, node_limit), None
        if short and result.solution is not None:
            line = positions.shorten(each.position, result.solution)
            result = Result(result.verdict, result.nodes, line.solution)
        print(
            _solved_json(each, result, line) if as_json else _solved_text(each, result, line),
            flush=True,
        )


def _warn(given: Deal) -> None:
    if given.warning:
        log.warning("%s: %s", given.id, given.warning)


def _solved_json(given: Deal, result: Result, line: "ShortLine | None") -> str:
    record: dict[str, Any] = {"id": given.id, "verdict": result.verdict, "nodes": result.nodes}
    record |= {"moves": result.moves, "solution": result.solution, "layout": given.position.layout}
    if line:
        record |= {
            "par": line.par,
            "par_lower_bound": line.lower_bound,
            "shortest": line.is_shortest,
        }
    return json.dumps(record)


def _solved_text(given: Deal, result: Result, line: "ShortLine | None") -> str:
    from ...reports.terminal import numbered_moves

    heading = f"{given.id}: {result.verdict}"
    if result.verdict == Verdict.UNKNOWN:
        return f"{heading}: the limit of {counted(result.nodes, 'node')} was reached"
    if result.solution is None:
        return f"{heading} ({counted(result.nodes, 'node')})"
    heading += f" in {counted(result.moves or 0, 'move')} ({counted(result.nodes, 'node')})"
    if line:
        proof = "proved shortest" if line.is_shortest else f"lower bound {line.lower_bound}"
        heading += f"; par {line.par}, {proof}"
    return f"{heading}\n{numbered_moves(result.solution)}".rstrip()


def hint(
    target: Annotated[str, typer.Argument(help=_TARGET)],
    moves: Annotated[str, typer.Option(help='The moves made so far, as in "5S>6S AD>F".')] = "",
    node_limit: NodeLimit = DEFAULT_NODE_LIMIT,
    as_json: AsJson = False,
) -> None:
    """Give a move that keeps the win, or name the move that lost it."""
    given, *others = itertools.islice(positions.read_target(target), 2)
    if others:
        raise InputError(f"{target}: line {others[0].line}: a second deal, and a hint is for one")
    _warn(given)
    advice = positions.hint(given.position, moves, node_limit)
    print(json.dumps(asdict(advice)) if as_json else _hint_text(advice))


def _in_words(move: str) -> str:
    return f"{move} ({describe_move(parse_moves(move)[0])})"


def _hint_text(advice: "Hint") -> str:
    if advice.verdict == Verdict.UNKNOWN:
        return "unknown: the node limit was reached, so the solver does not know."
    if advice.verdict == Verdict.WINNABLE:
        return (
            f"winnable: {_in_words(advice.move)}"
            if advice.move
            else "winnable: the game is already won."
        )
    lost = "unwinnable: this position is lost."
    if mistake := advice.mistake:
        return (
            f"{lost} Move {mistake.number}, {_in_words(mistake.move)}, threw the win away. "
            f"Better was {_in_words(mistake.better)}."
        )
    if advice.lost_from_start:
        return f"{lost} It was so before any move given."
    return f"{lost} Which move lost it is not known within the node limit."


COMMANDS = (deal, solve, hint)
