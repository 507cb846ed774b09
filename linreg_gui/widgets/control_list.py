"""Controls for a list of settings, and the folding section that holds one."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QToolButton, QVBoxLayout, QWidget

from ..experiment.changes import Declarations, Editor, has_control, holder_of
from ..experiment.experiment import Experiment
from ..theme import Theme
from .controls import control_for

Marks = Mapping[str, Mapping[str, float]]


class ControlList(QWidget):
    def __init__(
        self, paths: Sequence[str], views: Declarations, theme: Theme, editor: Editor
    ) -> None:
        super().__init__()
        self._views = views
        self.controls = {path: control_for(path, views, theme, editor) for path in paths}
        self._owners = {path.rpartition(".")[0] for path in paths}
        self._shown: dict[str, object] = {}
        self.stack = QVBoxLayout(self)
        self.stack.setContentsMargins(0, 0, 0, 0)
        self.stack.setSpacing(theme.px(7))
        for control in self.controls.values():
            self.stack.addWidget(control)

    def show_values(self, experiment: Experiment, marks: Marks, only_news: bool = False) -> None:
        """`only_news` passes over the controls whose value and marks are as they were."""
        holders = {owner: holder_of(experiment, owner, self._views) for owner in self._owners}
        for path, control in self.controls.items():
            owner, _, name = path.rpartition(".")
            value, own_marks = shown = getattr(holders[owner], name), marks.get(path, {})
            if only_news and shown == self._shown.get(path):
                continue
            self._shown[path] = shown
            needed = has_control(path, experiment, self._views)
            if needed:
                control.show_value(value, experiment, own_marks)
            if needed == control.isHidden():
                control.setVisible(needed)


class Section(QWidget):
    """Its content is built when it is first opened."""

    opened = Signal()

    def __init__(self, title: str, build: Callable[[], ControlList], theme: Theme) -> None:
        super().__init__()
        self._title, self._build = title, build
        self.content: ControlList | None = None
        self.header = QToolButton()
        self.header.setCheckable(True)
        self.header.setText(title)
        self.header.setFont(theme.font(bold=True))
        self.header.setArrowType(Qt.ArrowType.RightArrow)
        self.header.setIconSize(
            self.header.iconSize().scaled(
                theme.px(10), theme.px(10), Qt.AspectRatioMode.KeepAspectRatio
            )
        )
        self.header.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.header.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.header.toggled.connect(self._fold)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.addWidget(self.header)

    def _fold(self, open: bool) -> None:
        self.header.setArrowType(Qt.ArrowType.DownArrow if open else Qt.ArrowType.RightArrow)
        if self.content is None:
            self.content = self._build()
            self._layout.addWidget(self.content)
        self.opened.emit()
        self.content.setVisible(open)
