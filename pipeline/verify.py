"""Checking a run, a catalog or a file of solutions, with no solver loaded."""

from collections.abc import Callable

from ..engine.arguments import PathLike, as_function, as_path, optional
from .catalog.checks.catalog import check_catalog
from .catalog.checks.claims import check_claims
from .catalog.checks.findings import Findings
from .catalog.files.run import Census, Run


def verify(path: PathLike, on_problem: Callable[[str], None] | None = None) -> Findings:
    """Replay every solution; in a run, also check that all its files agree."""
    path = as_path("path", path)
    findings = Findings(optional(as_function, "on_problem", on_problem))
    if Census.is_at(path):
        from .catalog.checks.census import check_census  # only a folder needs polars

        check_census(Census(path), findings)
    elif path.is_dir():
        from .catalog.checks.whole_run import check_run

        check_run(Run(path), findings)
    elif path.suffix.lower() == ".parquet":
        check_catalog(path, findings)
    else:
        check_claims(path, findings)
    return findings
