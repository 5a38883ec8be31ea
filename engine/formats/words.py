"""Tell the cards in a line of text from all else."""

import re

from ..spelling import card_spelled

DELIMITERS = "\t;,|"
GAP_MARKS = ("-", "--", ".", "*")

WORD = re.compile(r"""[^\s,;|/"'“”‘’\[\]()]+""")  # noqa: RUF001
_SPACED_SYMBOL = re.compile(r"\b(1[0-3]|[1-9ATJQK]) ([♣♦♥♠♧♢♡♤])(?![0-9ATJQK])", re.IGNORECASE)
_SPACED_NAME = re.compile(r"(?<=\w) of (?=(?:club|diamond|heart|spade)s\b)", re.IGNORECASE)
_BETWEEN_PICTURES = re.compile("(?<=[🂡-🃞])(?=[🂡-🃞])")


def with_whole_cards(text: str) -> str:
    """Make each card one word. `10 ♥` and `10 of hearts` keep their widths."""
    if " of " in text.lower():
        text = _SPACED_NAME.sub("_of_", text)
    if text.isascii():
        return text
    return _BETWEEN_PICTURES.sub(" ", _SPACED_SYMBOL.sub(r" \1\2", text))


def words_of(text: str) -> list[str]:
    return WORD.findall(with_whole_cards(text))


def count_cards(text: str) -> int:
    return sum(card_spelled(word) is not None for word in words_of(text))
