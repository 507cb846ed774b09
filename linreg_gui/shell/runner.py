"""Runs work off the window's thread: one job at a time, and only the newest waits."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from core.progress import Cancelled, watched_by

# A job that has run this long gives way to a newer one. Quicker ones finish, so that a drag
# shows results as it goes.
PATIENCE = 0.25  # seconds


@dataclass
class _Job:
    work: Callable[[], Any]
    deliver: Callable[[Any], None]
    started: float = field(default=0.0, init=False)
    cancelled: bool = field(default=False, init=False)


class Runner(QObject):
    busy_changed = Signal(bool)
    _finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(max_workers=1)
        self._running: _Job | None = None
        self._pending: _Job | None = None
        self._closed = False
        # The share of the running job that is done, if it says.
        self.progress: float | None = None
        self._finished.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._running is not None

    @property
    def seconds_running(self) -> float:
        return time.monotonic() - self._running.started if self._running else 0.0

    def submit(self, work: Callable[[], Any], deliver: Callable[[Any], None]) -> None:
        """`deliver` gets the value on the window's thread, unless the job was cancelled."""
        if self._closed:
            return
        self._pending = _Job(work, deliver)
        if not self.busy:
            self._start_pending()
            self.busy_changed.emit(True)

    def cancel(self) -> None:
        self._pending = None
        if self._running:
            self._running.cancelled = True

    def close(self) -> None:
        self._closed = True
        self.cancel()
        self._pool.shutdown(wait=False)

    def _start_pending(self) -> None:
        self._running, self._pending, self.progress = self._pending, None, None
        if self._running:
            self._running.started = time.monotonic()
            self._future = self._pool.submit(self._run, self._running)
            self._future.add_done_callback(self._announce)

    def _run(self, job: _Job) -> Any:
        def watch(done: float | None) -> None:
            if job.cancelled or (self._pending and time.monotonic() - job.started > PATIENCE):
                raise Cancelled
            self.progress = self.progress if done is None else done

        with watched_by(watch):
            return job.work()

    def _announce(self, _: object) -> None:
        if not self._closed:
            self._finished.emit()

    def _finish(self) -> None:
        job, future = self._running, self._future
        self._start_pending()
        try:
            if job and not job.cancelled and not isinstance(future.exception(), Cancelled):
                job.deliver(future.result())
        finally:
            if not self.busy:
                self.busy_changed.emit(False)
