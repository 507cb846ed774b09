"""Keeps the visible stage up to date with the store. Nothing else computes."""

from PySide6.QtCore import QObject, Signal

from ..experiment.experiment import Experiment
from ..experiment.memory import forget
from ..tabs.model import Outcome
from ..tabs.stage import Stage
from .runner import Runner
from .store import Store


class Live(QObject):
    drawn = Signal()

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self.runner, self._store = Runner(self), store
        self.stage: Stage | None = None
        # Whether the Numbers drawer is open, so that its tables are worked out on the worker too.
        self.with_tables = False
        self._asked_for: Experiment | None = None
        store.changed.connect(self._experiment_changed)
        store.gesture_changed.connect(self._gesture_changed)

    def show(self, stage: Stage) -> None:
        self.runner.cancel()
        if self.stage is not None and self.stage.model is not stage.model:
            forget()
            self.stage.outcome = None
        self.stage = stage
        self.compute()

    def _experiment_changed(self) -> None:
        if self._store.experiment is not self._asked_for:
            self.compute()

    def compute(self) -> None:
        if (stage := self.stage) is None:
            return
        experiment = self._asked_for = self._store.experiment
        model, with_tables = stage.model, self.with_tables
        self.runner.submit(lambda: model.run(experiment, with_tables), self._deliver)

    def stop(self) -> None:
        """Gives up a long computation."""
        if self.runner.busy:
            self.runner.cancel()
            reason = "Stopped. Undo, or change a setting, to go on."
            self._deliver(Outcome(self._store.experiment, None, None, reason))

    def _deliver(self, outcome: Outcome) -> None:
        if self.stage is not None:
            self.stage.show_outcome(outcome)
            self.drawn.emit()

    def _gesture_changed(self) -> None:
        if (stage := self.stage) is None:
            return
        if self._store.in_gesture:
            stage.canvas.held = stage.canvas.held or "slider"
            return
        stage.canvas.held = None
        if stage.outcome is not None and not self.runner.busy:
            self._deliver(stage.outcome)  # the axes may move again
