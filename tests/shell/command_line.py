"""Runs `linreg`, in this process or in one of its own."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from linreg_gui.shell.commands import main

ROOT = Path(__file__).parents[2]


def _run(words):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = main([str(word) for word in words])
    return status, out.getvalue(), err.getvalue()


def output_of(*words):
    status, out, err = _run(words)
    assert (status, err) == (0, "")
    return out


def refusal_of(*words):
    status, out, err = _run(words)
    assert (status, out, len(err.splitlines())) == (2, "", 1), err
    return err


def in_a_process(*words, then="", stdout=subprocess.PIPE, **variables):
    """`then` is Python to run afterwards, in the same process."""
    program = (
        "import sys; from linreg_gui.shell.commands import main\n"
        f"status = main()\n{then}\nsys.exit(status)"
    )
    return subprocess.run(
        [sys.executable, "-c", program, *map(str, words)],
        cwd=ROOT,
        env=os.environ | variables,
        stdout=stdout,
        stderr=subprocess.PIPE,
        check=False,
    )
