"""Above the plots, while a document has scenes: where you are, and the caption or the task."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QSizePolicy, QVBoxLayout, QWidget

from ..experiment.document import Scene
from ..experiment.result import Role
from ..theme import Theme
from ..widgets.basics import button, plain_label, row
from ..widgets.controls import ComboBox
from ..widgets.prose import Prose
from .answers import Verdict


def scene_names(scenes: tuple[Scene, ...]) -> list[str]:
    """For lists. A dot marks the questions that have an answer."""
    return [
        f"{number}. {scene.title[:90]}{'  •' if scene.question and scene.question.answer else ''}"
        for number, scene in enumerate(scenes, 1)
    ]


class _AnswerBox(QPlainTextEdit):
    entered = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not shifted:
            self.entered.emit()
        else:
            super().keyPressEvent(event)


class SceneBar(QWidget):
    chosen = Signal(int)
    restart_wanted = Signal()
    check_wanted = Signal()
    answered = Signal(str)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, self._index = theme, -1
        self._scene: Scene | None = None
        self._hints_given, self._solved = 0, False
        self.list, self.words = ComboBox(), Prose(theme, 13, 92)
        self.list.setAccessibleName("Scene")
        self.list.setFixedWidth(theme.px(214))
        self.list.activated.connect(self.chosen)
        self.buttons = {
            text: button(text, act, help)
            for text, act, help in (
                ("Back", lambda: self.chosen.emit(self._index - 1), "The previous scene."),
                ("Next", lambda: self.chosen.emit(self._index + 1), "The next scene."),
                ("Restart", self.restart_wanted.emit, "Back to the scene as it was prepared."),
                ("Check", self.check_wanted.emit, "Compares your answer with your experiment."),
                ("Hint", self._hint, "The next hint."),
                ("Solution", self._solve, "Shows or hides the worked solution."),
            )
        }
        self.answer, self.verdict = _AnswerBox(), plain_label(wrap=True)
        self.answer.setAccessibleName("Your answer")
        self.answer.setPlaceholderText("Your answer")
        self.answer.setTabChangesFocus(True)
        self.answer.entered.connect(self.check_wanted)
        self.answer.textChanged.connect(lambda: self.answered.emit(self.answer.toPlainText()))
        self.verdict.setFixedWidth(theme.px(270))
        self.verdict.setFont(theme.font(12))
        named = self.buttons
        self._answering = row(
            self.answer, named["Check"], self.verdict, named["Hint"], named["Solution"]
        )

        going, reading = QVBoxLayout(), QVBoxLayout()
        going.addWidget(self.list)
        steps = row(named["Back"], named["Restart"], named["Next"], gap=theme.px(4))
        steps.setFixedWidth(theme.px(214))
        going.addWidget(steps)
        going.addStretch(1)
        reading.addWidget(self.words)
        reading.addWidget(self._answering)
        px, layout = theme.px, QHBoxLayout(self)
        layout.setContentsMargins(px(11), px(7), px(11), px(5))
        layout.setSpacing(px(5))
        layout.addLayout(going)
        layout.addSpacing(px(20))
        layout.addLayout(reading, 1)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def show_scenes(self, scenes: tuple[Scene, ...], index: int) -> None:
        if index != self._index:
            self._hints_given, self._solved = 0, False
            self.verdict.clear()
        self._scene, self._index = scenes[index], index
        self.list.show_options(scene_names(scenes), index)
        self.buttons["Back"].setEnabled(index > 0)
        self.buttons["Next"].setEnabled(index < len(scenes) - 1)
        question = self._scene.question
        self._answering.setVisible(question is not None)
        if question:
            self.answer.setFixedHeight(self._theme.px(28 if question.check else 58))
            if self.answer.toPlainText() != question.answer:
                self.answer.blockSignals(True)
                self.answer.setPlainText(question.answer)
                self.answer.blockSignals(False)
        self._show_words()

    def _show_words(self) -> None:
        if (scene := self._scene) is None:
            return
        if (question := scene.question) is None:
            self.words.show_text(scene.caption or scene.title)
            return
        hints = [f"Hint: {hint}" for hint in question.hints[: self._hints_given]]
        parts = [f"Solution: {question.solution}"] if self._solved else [question.task, *hints]
        self.words.show_text("\n".join(parts))
        self.buttons["Hint"].setEnabled(self._hints_given < len(question.hints))
        self.buttons["Solution"].setText("Task" if self._solved else "Solution")
        self.buttons["Solution"].setEnabled(bool(question.solution))

    def _hint(self) -> None:
        self._hints_given, self._solved = self._hints_given + 1, False
        self._show_words()
        self.words.verticalScrollBar().setValue(self.words.verticalScrollBar().maximum())

    def _solve(self) -> None:
        self._solved = not self._solved
        self._show_words()

    def show_verdict(self, verdict: Verdict | None) -> None:
        role = {True: Role.TRUTH, False: Role.FIT, None: Role.INK}[
            verdict.correct if verdict else None
        ]
        self.verdict.setStyleSheet(f"color: {self._theme.colour(role).name()};")
        self.verdict.setText(verdict.message if verdict else "")
