"""Reads, writes and exports off the window's thread, in order, with progress and a Stop button."""

from collections import deque
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ..experiment.refusal import Refusal
from .runner import Runner
from .status import Progress


class Work(QObject):
    refused = Signal(str)
    stopped = Signal()

    def __init__(self, host: QWidget, text: str) -> None:
        super().__init__(host)
        self._runner = Runner(self)
        self._queue: deque[tuple[Callable[[], Any], Callable[[Any], object]]] = deque()
        self.progress = Progress(host, self._runner, text, self._stop)
        self._runner.busy_changed.connect(self._next)

    @property
    def busy(self) -> bool:
        return self._runner.busy

    def run(self, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
        """Waits its turn: a runner left to itself would give up one save for the next."""
        self._queue.append((work, then))
        self._next()

    def run_instead(self, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
        self.cancel()
        self.run(work, then)

    def cancel(self) -> None:
        self._queue.clear()
        self._runner.cancel()

    def close(self) -> None:
        self._queue.clear()
        self._runner.close()

    def _stop(self) -> None:
        self.cancel()
        self.stopped.emit()

    def _next(self) -> None:
        if self.busy or not self._queue:
            return
        work, then = self._queue.popleft()

        def attempt() -> Any:
            try:
                return work()
            except Refusal as refusal:
                return Refusal(str(refusal))  # without the traceback, which holds the data
            except MemoryError:
                return Refusal("There is not enough memory for this file.")

        def deliver(value: Any) -> None:
            if isinstance(value, Refusal):
                self.refused.emit(str(value))
            else:
                then(value)

        self._runner.submit(attempt, deliver)
