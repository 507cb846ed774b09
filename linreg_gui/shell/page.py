"""One view in the main window: the sidebar, the switch between views, and the stage."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from ..tabs.catalogue import model_of, tab_of, views_of
from ..tabs.stage import Stage
from ..theme import Theme
from ..widgets.basics import button, plain_label, row
from .sidebar import Sidebar
from .store import Store


class Page(QWidget):
    def __init__(
        self, view_id: str, theme: Theme, store: Store, show_view: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.stage = Stage(model_of(view_id), theme, store)
        self.sidebar = Sidebar(self.stage, store)
        self.switches: dict[str, QPushButton] = {}
        for other in views_of(tab_of(view_id)):
            model = model_of(other)
            switch = self.switches[other] = button(
                model.title, partial(show_view, other), model.hint
            )
            switch.setCheckable(True)
        self.hint = plain_label(kind="muted", wrap=True)
        self.hint.setFont(theme.font(12.5))
        self.hint.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.hint.setIndent(theme.px(8))
        self.hint.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.sidebar.example_applied.connect(self.hint.setText)
        self.header = row(*self.switches.values(), self.hint, gap=theme.px(5))
        self.header.setContentsMargins(theme.px(14), theme.px(4), theme.px(10), 0)
        self.header.setFixedHeight(theme.px(44))
        self.header.setObjectName("paper")

        beside = QVBoxLayout()
        beside.addWidget(self.header)
        beside.addWidget(self.stage, 1)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.sidebar)
        layout.addLayout(beside, 1)

    def enter(self) -> None:
        self.hint.setText(self.stage.model.hint)
        for view_id, switch in self.switches.items():
            switch.setChecked(view_id == self.stage.model.id)
        self.sidebar.refresh()
