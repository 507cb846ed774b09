"""Lets a caller watch and cancel long work, without every function carrying a callback."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[float | None], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(Exception):
    """Raised by a watcher to abandon the work."""


def checkpoint(done: float | None = None) -> None:
    """Report the share of the work that is done, if known. Long loops call this regularly."""
    if watcher := _watcher.get():
        watcher(done)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
