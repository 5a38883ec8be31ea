import pytest

from bakers_dozen import InputError, deal
from bakers_dozen.engine.moves import format_moves, parse_moves

pytestmark = pytest.mark.quick


def test_the_opening_moves_of_a_known_deal():
    listed = "AD>F AD>2D 5S>6S 5H>6S 5D>6S 6S>7C 6S>7H 9S>TC 9H>TC TC>JC TC>JD"
    assert set(deal("pysol:1").legal_moves()) == set(parse_moves(listed))


def test_moves_are_read_as_people_type_them():
    assert format_moves(parse_moves("5s -> 6s, 10♥>JD;\nad > f")) == "5S>6S TH>JD AD>F"
    with pytest.raises(InputError, match="move 2"):
        parse_moves("AD>F 5S")
