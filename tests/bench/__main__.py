"""`python -m tests.bench [PART]...` prints each figure as a ratio against its peer in this run."""

import sys
from importlib import import_module

import tests.conftest  # noqa: F401 (one BLAS thread, and a home of its own)

PARTS = ("mathematics", "drags", "large", "start", "files")

for part in sys.argv[1:] or PARTS:
    print(f"\n{part}")
    import_module(f"tests.bench.{part}").main()
