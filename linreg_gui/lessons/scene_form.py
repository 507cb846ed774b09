"""The form that describes one scene."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QTabWidget,
    QWidget,
)

from ..experiment.document import Scene
from ..widgets.basics import plain_label, row
from ..widgets.controls import ComboBox
from .scene_parts import SceneParts


class _Text(QPlainTextEdit):
    edited = Signal(str)

    def __init__(self, placeholder: str) -> None:
        super().__init__()
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.textChanged.connect(lambda: self.edited.emit(self.toPlainText()))

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)


class _Ticks(QListWidget):
    edited = Signal(list)

    def __init__(self) -> None:
        super().__init__()
        self._labels: dict[str, str] = {}
        self.itemChanged.connect(self._ticked)

    def _ticked(self) -> None:
        states = (self.item(index).checkState() for index in range(self.count()))
        pairs = zip(self._labels, states, strict=True)
        self.edited.emit([name for name, state in pairs if state == Qt.CheckState.Checked])

    def show_ticks(self, labels: Mapping[str, str], ticked: tuple[str, ...]) -> None:
        self.blockSignals(True)
        wanted = dict(labels) | {name: name for name in ticked if name not in labels}
        if wanted != self._labels:
            self._labels = wanted
            self.clear()
            for label in wanted.values():
                self.addItem(QListWidgetItem(label))
        for index, name in enumerate(self._labels):
            state = Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked
            self.item(index).setCheckState(state)
        self.blockSignals(False)


class SceneForm(QTabWidget):
    # A field's name and its new value.
    scene_edited = Signal(str, object)
    question_edited = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self.title, self.play = QLineEdit(), QCheckBox("Play the animation")
        self.caption = _Text("Mathematics goes between dollars: $\\lambda$")
        self.notes = _Text("Only you see these, on a second display.")
        self.controls, self.reveal = _Ticks(), _Ticks()
        self.sweep, self.start, self.end = ComboBox(), QLineEdit(), QLineEdit()
        self.asks, self.check = QCheckBox("This scene asks a question"), ComboBox()
        self.task, self.hints, self.solution = _Text(""), _Text("One on each line."), _Text("")
        ends = row(self.start, plain_label("to"), self.end)
        self._page("Words", {"Title": self.title, "Caption": self.caption, "Notes": self.notes})
        self._page("Controls", {"Show": self.controls})
        self._page(
            "On the next click",
            {"Reveal": self.reveal, "Animate": self.play, "Sweep": self.sweep, "From": ends},
        )
        asking = {"Task": self.task, "Hints": self.hints, "Solution": self.solution}
        self._page("Question", {"Ask": self.asks, **asking, "Answer": self.check})
        self.start.setAccessibleName("Sweep from")
        self.end.setAccessibleName("Sweep to")

        for name, signal in (
            ("title", self.title.textEdited),
            ("caption", self.caption.edited),
            ("notes", self.notes.edited),
            ("controls", self.controls.edited),
            ("reveal", self.reveal.edited),
            ("play", self.play.toggled),
        ):
            signal.connect(partial(self.scene_edited.emit, name))
        self.sweep.activated.connect(self._sweep_chosen)
        self.start.editingFinished.connect(self._ends_typed)
        self.end.editingFinished.connect(self._ends_typed)
        self.asks.clicked.connect(
            lambda on: self.scene_edited.emit("question", {"task": ""} if on else None)
        )
        self.task.edited.connect(partial(self.question_edited.emit, "task"))
        self.solution.edited.connect(partial(self.question_edited.emit, "solution"))
        self.hints.edited.connect(lambda text: self.question_edited.emit("hints", _lines(text)))
        self.check.activated.connect(
            lambda i: self.question_edited.emit("check", list(self._checks)[i])
        )

    def _page(self, title: str, fields: dict[str, QWidget]) -> None:
        page = QWidget()
        form = QFormLayout(page)
        for label, field in fields.items():
            field.setAccessibleName(label)
            form.addRow(label, field)
        self.addTab(page, title)

    def show_scene(self, scene: Scene, parts: SceneParts) -> None:
        self._parts, self._sweep, question = parts, scene.sweep, scene.question
        if self.title.text() != scene.title:
            self.title.setText(scene.title)
        self.caption.show_text(scene.caption)
        self.notes.show_text(scene.notes)
        self.controls.show_ticks(parts.controls, scene.controls)
        self.reveal.show_ticks(parts.layers, scene.reveal)
        self.play.blockSignals(True)
        self.play.setChecked(scene.play)
        self.play.blockSignals(False)
        self.play.setEnabled(parts.animated)
        labels = {"": "Nothing"} | {path: parts.controls[path] for path in parts.spans}
        self._paths = _choose(self.sweep, labels, scene.sweep.path if scene.sweep else "")
        for box, value in ((self.start, "start"), (self.end, "end")):
            box.setEnabled(scene.sweep is not None)
            box.setText(f"{getattr(scene.sweep, value):.6g}" if scene.sweep else "")
        self.asks.setChecked(question is not None)
        for field in (self.task, self.hints, self.solution, self.check):
            field.setEnabled(question is not None)
        self.task.show_text(question.task if question else "")
        self.solution.show_text(question.solution if question else "")
        if _lines(self.hints.toPlainText()) != (hints := question.hints if question else ()):
            self.hints.show_text("\n".join(hints))
        self._checks = _choose(self.check, parts.checks, question.check if question else "")

    def _sweep_chosen(self, index: int) -> None:
        if (path := self._paths[index]) in self._parts.spans:
            start, end = self._parts.spans[path]
            self.scene_edited.emit("sweep", {"path": path, "start": start, "end": end})
        elif not path:
            self.scene_edited.emit("sweep", None)

    def _ends_typed(self) -> None:
        if self._sweep and (self.start.isModified() or self.end.isModified()):
            start, end = (box.text().replace(",", ".") for box in (self.start, self.end))
            self.scene_edited.emit("sweep", {"path": self._sweep.path, "start": start, "end": end})


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line for line in text.splitlines() if line.strip())


def _choose(box: ComboBox, labels: Mapping[str, str], chosen: str) -> list[str]:
    """Fills the box, keeping a value that it does not know. Returns the values in order."""
    options = {**labels, chosen: labels.get(chosen, chosen)}
    box.show_options(list(options.values()), list(options).index(chosen))
    return list(options)
