"""`python -m tests.bench [PART]...` prints each figure as a ratio against its peer in this run."""

import sys
from importlib import import_module

import tests.environment  # noqa: F401

PARTS = ("mathematics", "drags", "large", "start", "files")

for part in sys.argv[1:] or PARTS:
    print(f"\n{part}")
    import_module(f"tests.bench.{part}").main()
