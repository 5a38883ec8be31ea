"""Games as fc-solve and Solvitaire print them: board after board, or moves between columns."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..cards import Card
from ..errors import IllegalMove, InputError, quoted
from ..rules import COLUMNS, Move, Position
from .boards import MAX_BOARD_CHARACTERS, Board, check_size, heads_foundations, read_board
from .text import Line

_SEPARATOR = re.compile(r"\s*={20,}\s*")
_SENTENCE = re.compile(
    r"Move (?:a|1) cards? from stack ([0-9]{1,2}) to (?:stack ([0-9]{1,2})|the foundations)\b"
)
_COLUMN_PAIR = re.compile(r"[0-9]{1,2}h|[0-9]{2,4}")
_OPENING = "-=-=-=-="
_ON_THE_TABLE = -1


class Frame(NamedTuple):
    """A board, with the text since the one before."""

    line: int
    board: Board
    text: str


def is_series(head: Sequence[Line]) -> bool:
    has_separator = any(_SEPARATOR.fullmatch(text) for _, text in head)
    return has_separator and sum(heads_foundations(text) for _, text in head) > 1


def read_series(lines: Iterable[Line]) -> Iterator[Frame]:
    """Each board has its foundations. A part without them is a solver's closing remarks."""
    part: list[Line] = []
    size = 0
    for line in itertools.chain(lines, [Line(0, "=" * 20)]):
        if not _SEPARATOR.fullmatch(line.text):
            part.append(line)
            if (size := size + len(line.text) + 1) > MAX_BOARD_CHARACTERS:
                check_size(part)
            continue
        if heading := next((each for each in part if heads_foundations(each.text)), None):
            board = read_board(each for each in part if not each.text.startswith("Move"))
            yield Frame(heading.number, board, "\n".join(text for _, text in part))
        part, size = [], 0


def move_between(before: Position, frame: Frame) -> Move:
    """The one move that leads to a frame's board. Whether it is legal is for the replay to say."""
    then, now = _cards_under(before), _cards_under(frame.board.position)
    moved = [card for card in {*then, *now} if then.get(card) != now.get(card)]
    if len(moved) != 1 or moved[0] not in then or now.get(moved[0]) == _ON_THE_TABLE:
        raise IllegalMove(f"no move of this game leads to the board at line {frame.line}")
    move = Move(moved[0], now.get(moved[0]))
    keeps_its_order = sum(map(tuple.__ne__, before.columns, frame.board.position.columns)) <= 2
    said = _SENTENCE.search(frame.text)
    if keeps_its_order and said and _column_move(before, *_columns_in(said)) != move:
        raise IllegalMove(f"{quoted(said[0], 50)} does not lead to the board at line {frame.line}")
    return move


def _cards_under(position: Position) -> dict[Card, int]:
    return {
        card: under
        for column in position.columns
        for under, card in itertools.pairwise((_ON_THE_TABLE, *column))
    }


def is_fc_solve_moves(text: str) -> bool:
    first = next(iter(text.split(maxsplit=1)), "")
    is_in_short = first.startswith(_OPENING) or _COLUMN_PAIR.fullmatch(first)
    return ">" not in text and bool(is_in_short or _SENTENCE.search(text))


def read_fc_solve_moves(text: str, start: Position) -> list[Move]:
    """Moves by column, in sentences or in short (`912 4h`). They end at the first illegal one."""
    body = text.partition("This game is")[0].strip().lstrip("-=")
    moves: list[Move] = []
    for number, word in enumerate(_split(body), 1):
        options = [move for pair in _readings(word, number) if (move := _column_move(start, *pair))]
        legal = [move for move in options if move in start.legal_moves()]
        if legal[1:]:
            raise InputError(
                f"move {number}: {word} could be {legal[0]} or {legal[1]}: "
                "let fc-solve write its moves in full, with -m and no -sn"
            )
        if not options:
            raise IllegalMove.in_line(number, word.strip(), "it names a column with no card")
        moves.append((legal or options)[0])
        if not legal:
            break
        start = start.play(legal[0])
    return moves


def _split(body: str) -> list[str]:
    return ["Move" + rest.partition("\n")[0] for rest in body.split("Move")[1:]] or body.split()


def _readings(word: str, number: int) -> list[tuple[int, int | None]]:
    """In short, columns count from 1 and run together: `112` is 1 to 12, or 11 to 2."""
    if said := _SENTENCE.match(word.strip()):
        return [_columns_in(said)]
    if not _COLUMN_PAIR.fullmatch(word):
        raise InputError(f"move {number}: {quoted(word.strip())} is not a move of this game")
    if word.endswith("h"):
        return [(int(word[:-1]) - 1, None)]
    cuts = (cut for cut in range(1, len(word)) if word[cut] != "0")
    return [(int(word[:cut]) - 1, int(word[cut:]) - 1) for cut in cuts]


def _columns_in(sentence: re.Match[str]) -> tuple[int, int | None]:
    return int(sentence[1]), int(sentence[2]) if sentence[2] else None


def _column_move(position: Position, source: int, target: int | None) -> Move | None:
    named = [source] if target is None else [source, target]
    if not all(place in range(COLUMNS) and position.columns[place] for place in named):
        return None
    return Move(*(position.columns[place][-1] for place in named))
