"""Replaying the solutions in one file: a catalog, JSON, or lines of tab-separated text."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...engine.dealers import deal, is_deal_id
from ...engine.errors import InputError, quoted
from ...engine.formats.boards import is_comment
from ...engine.formats.json_boards import load_json
from ...engine.formats.text import Line, read_lines
from ...engine.notation import format_moves, parse_layout, parse_moves
from ..messages import progress_bar
from ..store.tables import GRADE_COLUMNS, column_names, read_rows, row_count
from .findings import Findings
from .rows import grade_problem, layout_problem, solution_problem

_MOST_JSON_LINES = 300_000  # in one document; JSON with one object a line has no limit
_MOVE = re.compile(r"> ?F\b", re.IGNORECASE)  # every solution has one of these
_VERDICTS_WITHOUT_A_LINE = ("unwinnable", "unknown")


def check_catalog(path: Path, findings: Findings, layouts_too: bool = True) -> None:
    names = column_names(path)
    counted = ("moves",) if "moves" in names else ()
    graded = GRADE_COLUMNS if set(GRADE_COLUMNS) <= set(names) else ()
    rows = read_rows(path, ("id", "layout", "solution", *counted, *graded))
    with progress_bar(row_count(path), "Replaying") as bar:
        for number, (deal_id, layout, solution, *rest) in enumerate(rows, 1):
            problem = layout_problem(deal_id, layout) if layouts_too else None
            problem = problem or solution_problem(layout, solution, rest[0] if counted else None)
            if graded and not problem:
                problem = grade_problem(layout, rest[-len(graded) :])
            if problem:
                findings.add(f"{path}: row {number}: {deal_id}", problem)
            findings.replayed += 1
            bar.update()


def check_solutions(path: Path, findings: Findings) -> None:
    try:
        for place, record in _records(read_lines(path)):
            try:
                _check_record(f"{path}: {place}", record, findings)
            except InputError as error:
                raise InputError(f"{place}: {error}") from None
        if not findings.replayed:
            raise InputError("it holds no solutions")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _check_record(place: str, record: Any, findings: Findings) -> None:
    if not isinstance(record, dict):
        raise InputError("expected a JSON object")
    deal_id, layout, solution = (record.get(name) for name in ("id", "layout", "solution"))
    if solution is None and record.get("verdict") in _VERDICTS_WITHOUT_A_LINE:
        return
    if not isinstance(solution, str):
        raise InputError("it has no solution")
    if isinstance(layout, str):
        layout = parse_layout(layout).layout
    elif is_deal_id(str(deal_id)):
        layout = deal(str(deal_id)).layout
    else:
        raise InputError(f"{quoted(str(deal_id))} is not a deal id, and has no layout beside it")
    problem = layout_problem(str(deal_id), layout)
    problem = problem or solution_problem(layout, format_moves(parse_moves(solution)), None)
    findings.add(f"{place}: {deal_id}" if deal_id else place, problem)
    findings.replayed += 1


def _records(all_lines: Iterator[Line]) -> Iterator[tuple[str, Any]]:
    content = (line for line in all_lines if line.text.strip(" \t,;") and not is_comment(line.text))
    first = next(content, None)
    if first is None:
        return
    lines, start = itertools.chain([first], content), first.text.strip()
    if start.startswith("{") and start.endswith("}"):
        yield from ((f"line {number}", load_json(text, number)) for number, text in lines)
    elif start.startswith(("{", "[")):
        texts = [line.text for line in itertools.islice(lines, _MOST_JSON_LINES + 1)]
        if len(texts) > _MOST_JSON_LINES:
            raise InputError(
                f"over the limit of {_MOST_JSON_LINES:,} lines: write one object a line"
            )
        document = load_json("\n".join(texts), first.number)
        entries = document if isinstance(document, list) else [document]
        yield from ((f"entry {number}", entry) for number, entry in enumerate(entries, 1))
    else:
        body = itertools.dropwhile(
            lambda line: not re.search(r">|/.*/.*/|:\d+\W", line.text), lines
        )
        yield from ((f"line {number}", _fields(text)) for number, text in body)


def _fields(text: str) -> dict[str, str | None]:
    """The columns are told by what they hold. The id is the first that is left."""
    delimiter = next((mark for mark in "\t;," if mark in text), "\t")
    cells = [cell.strip(' "') for cell in text.split(delimiter)]
    found = {
        "layout": next((cell for cell in cells if cell.count("/") > 2), None),
        "solution": next((cell for cell in cells if _MOVE.search(cell)), None),
        "verdict": next((cell for cell in cells if cell in _VERDICTS_WITHOUT_A_LINE), None),
    }
    return found | {"id": next((cell for cell in cells if cell not in found.values()), None)}
