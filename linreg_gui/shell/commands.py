"""The `linreg` command. Each half imports what it needs only once its arguments are read."""

import io
import os
import sys
from collections.abc import Sequence

from .arguments import parser

REFUSED, INTERRUPTED = 2, 130


def main(words: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # not every console can show λ
            stream.reconfigure(errors="backslashreplace")
    try:
        print(_run(words), flush=True)
    except BrokenPipeError:  # the reader has seen enough; the flush at exit must not fail too
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return INTERRUPTED
    except (ValueError, OSError, MemoryError) as error:
        cause = " ".join(str(error).split()) or "There is not enough memory."
        print(f"linreg: {cause}", file=sys.stderr)
        return REFUSED
    return 0


def _run(words: Sequence[str] | None) -> str:
    arguments = parser().parse_args(words)
    # As in the window, so that the two agree to the last digit.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if arguments.command == "fit":
        from .fit_command import fit

        return fit(arguments)
    from .export_command import export

    return export(arguments)
