"""Above the plots, while a document has scenes: where you are, and the caption or the task."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QGridLayout,
    QPlainTextEdit,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from ..experiment.document import Question, Scene
from ..experiment.result import Role
from ..shield import shielded
from ..theme import Theme
from ..widgets.basics import button, column, plain_label, row
from ..widgets.controls import ComboBox
from ..widgets.prose import Prose
from .answers import Verdict
from .checks import guidance

GOING_WIDTH = 214
ONE_LINE, THREE_LINES = 28, 60  # heights of the answer box


def _is_begun(scene: Scene) -> bool:
    return bool(scene.question and (scene.question.answer or scene.question.work))


def scene_names(scenes: tuple[Scene, ...]) -> list[str]:
    """For lists. A dot marks the questions that have been worked on."""
    return [
        f"{number}. {scene.title[:90]}{'  •' * _is_begun(scene)}"
        for number, scene in enumerate(scenes, 1)
    ]


@shielded
class _AnswerBox(QPlainTextEdit):
    entered = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setAccessibleName("Your answer")
        self.setPlaceholderText("Your answer")
        self.setTabChangesFocus(True)
        rule, accent = theme.surface("rule").name(), theme.colour(Role.DATA).name()
        self.setStyleSheet(
            f"QPlainTextEdit {{ background: {theme.surface('paper').name()}; "
            f"border: 1px solid {rule}; border-radius: {theme.px(5)}px; }}"
            f"QPlainTextEdit:focus {{ border-color: {accent}; }}"
        )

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
        self._question: Question | None = None
        # The number of the hint in sight, from 1. Hints come one at a time, to spare the plots.
        self._hint, self._solved = 0, False
        self.list, self.words, self.help = ComboBox(), Prose(theme, 13, 92), Prose(theme, 13, 110)
        self.list.setAccessibleName("Scene")
        self.list.activated.connect(self.chosen)
        self.buttons = {
            text: button(text, act, help)
            for text, act, help in (
                ("Back", lambda: self.chosen.emit(self._index - 1), "The previous scene."),
                ("Next", lambda: self.chosen.emit(self._index + 1), "The next scene."),
                ("Restart", self.restart_wanted.emit, "Back to the scene as it was prepared."),
                ("Check", self.check_wanted.emit, "Compares your answer with your experiment."),
                ("Hint", self._next_hint, "Shows the hints, one at a time."),
                ("Solution", self._solve, "The worked solution, for the scene as it was prepared."),
            )
        }
        self.buttons["Check"].setObjectName("primary")
        self.buttons["Solution"].setCheckable(True)
        self.answer = _AnswerBox(theme)
        self.answer.entered.connect(self.check_wanted)
        self.answer.textChanged.connect(lambda: self.answered.emit(self.answer.toPlainText()))
        self.verdict, self.guide = plain_label(wrap=True), plain_label(kind="muted", wrap=True)
        self.verdict.setFont(theme.font(12, bold=True))
        self.guide.setFont(theme.font(12))
        self._lay_out()
        self.show_verdict(None)

    def _lay_out(self) -> None:
        px, named = self._theme.px, self.buttons
        steps = row(named["Back"], named["Restart"], named["Next"], gap=px(4))
        self._going = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._going.setSpacing(px(4))
        self._helping = row(named["Hint"], named["Solution"], gap=px(4))
        for part in (self.list, steps, self._helping):
            part.setFixedWidth(px(GOING_WIDTH))
        for part in (self.list, steps):
            self._going.addWidget(part)
        self._saying = row(self.verdict, self.guide)
        self._saying.setMinimumHeight(px(30))  # two lines, so that the plots never jump
        for part in (self.answer, self._saying):  # they share the width when it is short
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        named["Check"].setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._answering = row(self.answer, named["Check"], self._saying, gap=px(8))
        self._panel = row(self.help, margin=px(6))
        self._panel.setObjectName("banner")
        self._panel.setContentsMargins(px(5), 0, px(5), 0)

        top = QWidget()
        grid = QGridLayout(top)
        grid.setContentsMargins(px(11), px(7), px(11), px(6))
        grid.setHorizontalSpacing(px(25))
        grid.setVerticalSpacing(px(4))
        grid.addLayout(self._going, 0, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(column(None, self.words, None, gap=0), 0, 1)
        grid.addWidget(self._helping, 1, 0, Qt.AlignmentFlag.AlignVCenter)
        grid.addWidget(self._answering, 1, 1)
        grid.setColumnStretch(1, 1)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(0)
        whole.addWidget(top)
        whole.addWidget(self._panel)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def show_scenes(self, scenes: tuple[Scene, ...], index: int) -> None:
        if index != self._index:
            self._hint, self._solved = 0, False
            self.show_verdict(None)
        scene, self._index = scenes[index], index
        self._question = question = scene.question
        # One row is enough for a lecture. It holds for all its scenes, so that Next stays put.
        way, asks = QBoxLayout.Direction, any(each.question for each in scenes)
        self._going.setDirection(way.TopToBottom if asks else way.LeftToRight)
        self.list.show_options(scene_names(scenes), index)
        self.buttons["Back"].setEnabled(index > 0)
        self.buttons["Next"].setEnabled(index < len(scenes) - 1)
        self.words.show_text(question.task if question else scene.caption or scene.title)
        for part in (self._helping, self._answering):
            part.setVisible(question is not None)
        if question:
            self._show_answer(question)
        self._show_help()

    def _show_answer(self, question: Question) -> None:
        px, policy = self._theme.px, Qt.ScrollBarPolicy
        essay = not question.check
        self.answer.setFixedHeight(px(THREE_LINES if essay else ONE_LINE))
        self.answer.setVerticalScrollBarPolicy(
            policy.ScrollBarAsNeeded if essay else policy.ScrollBarAlwaysOff
        )
        self._saying.setMaximumWidth(px(130 if essay else 370))
        self.guide.setText(guidance(question))
        if self.answer.toPlainText() != question.answer:
            self.answer.blockSignals(True)
            self.answer.setPlainText(question.answer)
            self.answer.blockSignals(False)

    def _show_help(self) -> None:
        question = self._question or Question(task="")
        count, text = len(question.hints), ""
        if self._solved and question.solution:
            text = f"Solution: {question.solution}"
        elif 0 < self._hint <= count:
            text = f"Hint {self._hint} of {count}: {question.hints[self._hint - 1]}"
        self._panel.setVisible(bool(text))
        self.help.show_text(text)
        label = "Next hint" if self._hint < count else "Hide hint"
        self.buttons["Hint"].setText(label if self._hint else "Hint")
        self.buttons["Hint"].setEnabled(count > 0)
        self.buttons["Solution"].setChecked(self._solved)
        self.buttons["Solution"].setEnabled(bool(question.solution))

    def _next_hint(self) -> None:
        count = len(self._question.hints) if self._question else 0
        self._hint, self._solved = self._hint + 1 if self._hint < count else 0, False
        self._show_help()

    def _solve(self) -> None:
        self._hint, self._solved = 0, not self._solved
        self._show_help()

    def show_verdict(self, verdict: Verdict | None) -> None:
        """Without one, its place says what to type next."""
        role = {True: Role.TRUTH, False: Role.FIT, None: Role.INK}[
            verdict.correct if verdict else None
        ]
        self.verdict.setStyleSheet(f"color: {self._theme.colour(role).name()};")
        self.verdict.setText(verdict.message if verdict else "")
        self.verdict.setVisible(verdict is not None)
        self.guide.setVisible(verdict is None)
