"""Holds the document. Every change passes through here, and each gesture is one undo step."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from ..experiment.changes import Changes
from ..experiment.document import Document
from ..experiment.experiment import Experiment
from ..experiment.refusal import Refusal
from ..tabs.catalogue import edited

# Editing a point copies its table, so the oldest steps are dropped once the copies pass this.
HISTORY_BYTES = 600_000_000
Step = tuple[Document, int]


class Store(QObject):
    changed = Signal()
    # After `changed`, when another document has been opened.
    restarted = Signal()
    # After `changed`, when undo or redo has led to another scene.
    place_restored = Signal()
    gesture_changed = Signal()
    refused = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        # The current scene's index. History holds it, so that undoing a move goes back there.
        self.place = 0
        self._past: list[Step] = []
        self._future: list[Step] = []
        self._before_gesture: Document | None = None
        self._gesture_counts = False
        self._last_merge: object = None

    @property
    def experiment(self) -> Experiment:
        return self.document.experiment

    @property
    def in_gesture(self) -> bool:
        return self._before_gesture is not None

    @property
    def undo_depth(self) -> int:
        return len(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def begin_gesture(self) -> None:
        self.end_gesture()
        self._before_gesture, self._gesture_counts = self.document, False
        self.gesture_changed.emit()

    def end_gesture(self) -> None:
        before, self._before_gesture = self._before_gesture, None
        if before is not None:
            if self._gesture_counts and before != self.document:
                self._remember(before)
            self.gesture_changed.emit()

    def edit(self, changes: Changes, undoable: bool = True) -> str | None:
        return self.transform(lambda experiment: edited(experiment, changes), undoable)

    def transform(
        self, change: Callable[[Experiment], Experiment], undoable: bool = True
    ) -> str | None:
        """Returns the reason if the change was refused; nothing is altered then."""
        try:
            experiment = change(self.experiment)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return str(refusal)
        self.commit(self.document.model_copy(update={"experiment": experiment}), undoable)
        return None

    def commit(self, document: Document, undoable: bool = True, merge: object = None) -> None:
        """Commits in a row with the same `merge`, such as keystrokes in one box, are one step."""
        if document == self.document:
            return
        self._gesture_counts |= undoable
        if undoable and not self.in_gesture and (merge is None or merge != self._last_merge):
            self._remember(self.document)
            self._last_merge = merge
        self.document = document
        self.changed.emit()

    def start_afresh(self, document: Document) -> None:
        """Another document, with a history of its own."""
        self.end_gesture()
        self.document, self._past, self._future = document, [], []
        self.place, self._last_merge = 0, None
        self.changed.emit()
        self.restarted.emit()

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, source: list[Step], destination: list[Step]) -> None:
        if source and not self.in_gesture:
            left = self.place
            destination.append((self.document, left))
            (self.document, self.place), self._last_merge = source.pop(), None
            self.changed.emit()
            if self.place != left:
                self.place_restored.emit()

    def _remember(self, document: Document) -> None:
        self._past.append((document, self.place))
        self._future.clear()
        self._last_merge = None
        if document.experiment.points.nbytes < 100_000:
            return
        seen, size = set(), 0
        for age, (earlier, _) in enumerate(reversed(self._past)):
            points = earlier.experiment.points
            size += points.nbytes * (id(points) not in seen)
            seen.add(id(points))
            if size > HISTORY_BYTES and age:
                del self._past[:-age]
                return
