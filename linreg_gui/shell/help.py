"""F1: what the current view shows, and the keys."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QVBoxLayout, QWidget

from ..tabs.model import ViewModel
from ..theme import Theme
from ..widgets.basics import button, plain_label, row

KEYS = {
    "On a plot": {
        "Drag, click, right-click": "Move, add, delete a point",
        "Wheel, Shift+drag, Ctrl+0": "Zoom, pan, reset",
        "Click a legend": "Hide or show",
        "Tab, then N or P": "Choose a handle",
        "Arrows, Shift+arrows": "Move it",
        "A, Delete": "Add, delete a point",
    },
    "In the window": {
        "Ctrl+1 … Ctrl+9": "Tabs",
        "Ctrl+Z, Ctrl+Y": "Undo, redo",
        "Ctrl+T": "Numbers",
        "Ctrl+D, Ctrl++, Ctrl+−": "Dark, larger, smaller",
        "Ctrl+K, Ctrl+L": "Add, edit scenes",
    },
    "Presenting": {
        "F5, Esc": "Start, stop",
        "PageDown, PageUp": "Next, back",
        "R": "The scene as prepared",
        "B or .": "Blank the screen",
        "S": "Spotlight",
    },
}


class Help(QDialog):
    def __init__(self, parent: QWidget, model: ViewModel, credit: str, theme: Theme) -> None:
        super().__init__(parent)
        self.setWindowTitle("Help")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        title = plain_label(model.title)
        title.setFont(theme.font(18, bold=True))
        self.about = plain_label(f"{model.about}\n\n{model.hint}", wrap=True)
        keys = QGridLayout()
        keys.setHorizontalSpacing(theme.px(14))
        keys.setVerticalSpacing(theme.px(4))
        for place, (heading, listed) in enumerate(KEYS.items()):
            top, left = 8 * (place // 2), 2 * (place % 2)
            label = plain_label(f"\n{heading}")
            label.setFont(theme.font(bold=True))
            keys.addWidget(label, top, left)
            for line, (key, meaning) in enumerate(listed.items(), top + 1):
                keys.addWidget(plain_label(key, "muted"), line, left)
                keys.addWidget(plain_label(meaning), line, left + 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*[theme.px(20)] * 4)
        layout.addWidget(title)
        layout.addWidget(self.about)
        if credit:
            layout.addWidget(plain_label(f"Data: {credit}", "muted", wrap=True))
        layout.addLayout(keys)
        layout.addWidget(row(None, button("Close", self.close)))
