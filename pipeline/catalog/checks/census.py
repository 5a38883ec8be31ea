"""Check that the files of a census agree. Its wins were replayed, and are not kept."""

import hashlib

from ...store.files import own_lines
from ..files.counts import read_counts
from ..files.run import Census
from .findings import Findings
from .losses import check_losses
from .whole_run import compare_statistics


def check_census(census: Census, findings: Findings) -> None:
    with findings.noting_damage():
        manifest = census.read_manifest()
        if not manifest.finished:
            findings.add(census.manifest, "it has not ended: run that command again")
            return
        counts = read_counts(census.counts)
        compare_statistics(census, manifest, counts.tally(), findings)
        losses = hashlib.sha256()
        for lines in counts.loss_lines():
            losses.update(lines)
        check_losses(census.losses, losses.digest(), findings)
        for verdict, path in census.lists.items():
            if [line for line in own_lines(path) if line] != counts.ids(verdict):
                findings.add(path, f"its ids are not those of {census.counts.name}")
