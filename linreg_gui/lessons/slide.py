"""What the audience sees: a title, a caption, the live view, and only the scene's controls."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLineEdit, QSlider, QVBoxLayout, QWidget

from ..experiment.changes import Editor
from ..experiment.document import Scene
from ..experiment.experiment import Experiment
from ..tabs.catalogue import model_of, settings_of
from ..tabs.stage import Stage
from ..theme import Theme
from ..widgets.basics import plain_label
from ..widgets.control_list import ControlList
from ..widgets.prose import Prose
from .scenes import plays

# A display of this size has scale 1, so that type and lines are as large as the plots allow.
NATURAL_SIZE = QSize(780, 590)
CONTROL_WIDTH = 200
# From this width, in unscaled pixels, the controls stand beside the plots and not under them.
WIDE = 920


def theme_for(display: QSize, dark: bool) -> Theme:
    ratios = display.width() / NATURAL_SIZE.width(), display.height() / NATURAL_SIZE.height()
    return Theme(dark, max(min(ratios), 0.7))


class Slide(QWidget):
    def __init__(self, scene: Scene, place: str, theme: Theme, width: int, editor: Editor) -> None:
        super().__init__()
        px = theme.px
        self.setObjectName("paper")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFont(theme.font())
        self.title, self.caption = Prose(theme, 23, 64, bold=True), Prose(theme, 15.5, 110)
        self.title.show_text(scene.title)
        self.caption.show_text(scene.question.task if scene.question else scene.caption)
        self.place = plain_label(place, "muted")
        self.stage = Stage(model_of(scene.view), theme, editor)
        self.stage.footer.spare = True
        if self.stage.playback and not plays(scene):
            self.stage.playback.hide()
        self.controls = ControlList(scene.controls, settings_of, theme, editor)

        heading = QHBoxLayout()
        heading.addWidget(self.title, 1)
        heading.addWidget(self.place, 0, Qt.AlignmentFlag.AlignTop)
        words = QVBoxLayout()
        words.setContentsMargins(px(14), px(10), px(14), px(6))
        words.setSpacing(px(2))
        words.addLayout(heading)
        words.addWidget(self.caption)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, px(4))
        layout.setSpacing(0)
        layout.addLayout(words)
        layout.addLayout(self._body(theme, beside=width >= px(WIDE)), 1)
        for widget in self.findChildren(QWidget):  # under a style sheet, fonts are not inherited
            if not widget.testAttribute(Qt.WidgetAttribute.WA_SetFont):
                widget.setFont(theme.font())
        # After a click on a slider, the clicker's arrow keys must still turn the page.
        for widget in self.findChildren(QWidget):
            if isinstance(widget, QLineEdit):
                widget.returnPressed.connect(widget.clearFocus)
            elif widget.focusPolicy() != Qt.FocusPolicy.NoFocus or isinstance(widget, QSlider):
                widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _body(self, theme: Theme, beside: bool) -> QBoxLayout:
        px, across, down = (
            theme.px,
            QBoxLayout.Direction.LeftToRight,
            QBoxLayout.Direction.TopToBottom,
        )
        body, stack = QBoxLayout(across if beside else down), self.controls.stack
        body.addWidget(self.stage, 1)
        body.addWidget(self.controls)
        if not self.controls.controls:  # shown before it has a parent, it would be a window
            self.controls.hide()
        stack.setDirection(down if beside else across)
        stack.setSpacing(px(12 if beside else 22))
        stack.setContentsMargins(px(4 if beside else 14), px(4), px(14), 0)
        for control in self.controls.controls.values():
            control.setMaximumWidth(px(CONTROL_WIDTH if beside else 1.4 * CONTROL_WIDTH))
            stack.setStretchFactor(control, 0 if beside else 100)
            stack.setAlignment(control, Qt.AlignmentFlag.AlignTop)
        stack.addStretch(1)
        if beside:
            self.controls.setFixedWidth(px(CONTROL_WIDTH + 18))
        return body

    def refresh(self, experiment: Experiment) -> None:
        outcome = self.stage.outcome
        self.controls.show_values(
            experiment, outcome.result.marks if outcome and outcome.result else {}
        )
