"""These modules read and write the files of a run or a census. docs/files.md describes them."""

from ....engine.games import OUR_RULES, Rules
from ...store.files import NEWEST_FORMAT

_FORMAT_OF_OUR_RULES = 3


def written_format(rules: Rules) -> int:
    """Return a run's format. An earlier release must refuse other rules, not take them for ours."""
    return _FORMAT_OF_OUR_RULES if rules == OUR_RULES else NEWEST_FORMAT
