"""Exports run on a worker, and hand only their drawing to the window's thread."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import copy_context
from functools import cache

from PySide6.QtCore import QObject, Qt, Signal

from core.progress import checkpoint, watched_by

from ..application import application

POLL_SECONDS = 0.02


class _Courier(QObject):
    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.moveToThread(application().thread())
        self.sent.connect(self._receive, Qt.ConnectionType.QueuedConnection)

    def _receive(self, work: Callable[[], object]) -> None:
        work()


@cache
def _courier() -> _Courier:
    return _Courier()


def send_to_gui(work: Callable[[], object]) -> None:
    """Does not wait, so it also serves to tidy up after a cancellation."""
    if threading.current_thread() is threading.main_thread():
        work()
    else:
        _courier().sent.emit(work)


def on_gui[T](work: Callable[[], T]) -> T:
    """What `work` gives, or raises. The wait can be cancelled."""
    answer: Future[T] = Future()

    def run() -> None:
        try:
            answer.set_result(work())
        except Exception as error:
            answer.set_exception(error)

    checkpoint()
    send_to_gui(run)
    while wait([answer], POLL_SECONDS).not_done:
        checkpoint()
    return answer.result()


@contextmanager
def at_share(done: float) -> Iterator[None]:
    """Holds the progress bar at `done`, whatever the work inside says of its own progress."""
    outer = copy_context()
    checkpoint(done)
    with watched_by(lambda _: outer.run(checkpoint, done)):
        yield
