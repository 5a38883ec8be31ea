"""Checking that the files of a census agree. Its wins were replayed, and are not kept."""

import hashlib

from ...engine.errors import at
from ...engine.formats.text import read_lines
from ..store.counts import read_counts
from ..store.run import Census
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
        check_losses(census.losses, losses, findings)
        for verdict, path in census.lists.items():
            with at(path):
                if [line.text for line in read_lines(path) if line.text] != counts.ids(verdict):
                    findings.add(path, f"its ids are not those of {census.counts.name}")
