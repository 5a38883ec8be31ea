"""Put together the text that a call gives back: a line, a mistake, or the cause of a refusal."""

from ....native.primitives import Array, Record, record_type
from ..decide import LONGEST_TEXT
from ..game.text import write_card, write_move

MESSAGE = record_type(length="i8", letters=("u1", LONGEST_TEXT))

_MOST_QUOTED = 20
_FIRST_PRINTABLE, _LAST_PRINTABLE, _UNPRINTABLE, _ZERO = b" ~?0"


def _say_letter(message: Record, letter: int) -> None:
    message.letters[message.length] = letter
    message.length += 1


def say(message: Record, words: bytes) -> None:
    for index in range(len(words)):
        _say_letter(message, words[index])


def say_number(message: Record, number: int) -> None:
    unit = 1
    while unit * 10 <= number:
        unit *= 10
    while unit:
        _say_letter(message, _ZERO + number // unit % 10)
        unit //= 10


def say_card(message: Record, card: int) -> None:
    message.length = write_card(message.letters[:], message.length, card)


def say_move(message: Record, card: int, onto: int) -> None:
    message.length = write_move(message.letters[:], message.length, card, onto)


def quote(message: Record, word: Array) -> None:
    """Add the start of a caller's word, with nothing in it that could steer a terminal."""
    say(message, b"'")
    for index in range(min(len(word), _MOST_QUOTED)):
        is_printable = _FIRST_PRINTABLE <= word[index] <= _LAST_PRINTABLE
        _say_letter(message, word[index] if is_printable else _UNPRINTABLE)
    say(message, b"'")
