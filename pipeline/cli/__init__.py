"""The command line. It only parses and prints, and imports what a command needs when it runs."""

import contextlib
import io
import logging
import os
import signal
import sys
from typing import Annotated

import typer
from tqdm import tqdm

from ...engine.errors import BakersDozenError, CheckFailed, shown
from ...engine.version import VERSION
from ..messages import log
from . import daily, games, listing, positions, runs

CHECK_FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for _command in (*runs.COMMANDS, *positions.COMMANDS, *games.COMMANDS, *daily.COMMANDS):
    app.command()(_command)
app.command("list")(listing.list_command)


@app.callback(invoke_without_command=True)
def _program(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Screen deals of Baker's Dozen solitaire: proved verdicts, win rates, a daily challenge."""
    if version or context.invoked_subcommand is None:
        print(f"bakers-dozen {VERSION}" if version else context.get_help())
        raise typer.Exit


class _AboveTheBar(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        tqdm.write(prefix + shown(record.getMessage()), sys.stderr)


def run(arguments: list[str]) -> int:
    """Run one command, and return its exit status."""
    handler = _AboveTheBar()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        return int(app(arguments, "bakers-dozen", standalone_mode=False) or 0)
    except BakersDozenError as error:
        return _fail(str(error), CHECK_FAILED if isinstance(error, CheckFailed) else BAD_INPUT)
    except typer.TyperException as error:
        return _fail(error.format_message(), BAD_INPUT)
    except OSError as error:
        return _fail(
            f"{error.filename}: {error.strerror}" if error.filename else str(error), BAD_INPUT
        )
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    finally:
        log.removeHandler(handler)


def _fail(message: str, status: int) -> int:
    print("error:", shown(" ".join(message.splitlines())), file=sys.stderr)
    return status


def _leave_at_once(_signal: int, _frame: object) -> None:
    """Every file is safe against a kill, and workers leave with us, so there is nothing to unwind.

    A KeyboardInterrupt, by contrast, can be swallowed inside an import or a compiler callback.
    """
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, RuntimeError):
            stream.flush()
    os.write(2, b"\nInterrupted.\n")
    os._exit(INTERRUPTED)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's would spin, and are never used
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own keeps what we free
    signal.signal(signal.SIGINT, _leave_at_once)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal that lacks the suits' symbols
    sys.exit(run(sys.argv[1:]))
