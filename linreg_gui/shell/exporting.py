"""The Export menu, and the menu of a right-click on a plot."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from ..experiment.refusal import Refusal
from ..tabs.stage import Stage
lazy from .export.actions import Actions  # the first plot does not wait for the formats

if TYPE_CHECKING:
    from .window import Window

# Each item's method of `Actions`, then its text and its keys.
VIEW_ITEMS = {
    "copy_picture": ("&Copy picture", "Ctrl+Shift+C"),
    "save_picture": ("Export &picture…", "Ctrl+E"),
    "save_film": ("Export &animation or sweep…",),
    "save_numbers": ("Export plotted &numbers…",),
    "save_handout": ("Export lecture &handout…",),
    "copy_script": ("Copy as P&ython",),
}
PLOT_ITEMS = {
    "copy_picture": "&Copy this plot",
    "save_picture": "Export this &plot…",
    "save_film": "Export it as an &animation or sweep…",
    "save_numbers": "Export its &numbers…",
}


class Exporting(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self.actions: Actions | None = None
        for name, (text, *keys) in VIEW_ITEMS.items():
            window.menus.add(window.menus.export, text, partial(self._do, name, None), *keys)
        window.stage_built.connect(self._watch)

    def close(self) -> None:
        if self.actions:
            self.actions.work.close()

    def _watch(self, stage: Stage) -> None:
        stage.canvas.menu_wanted.connect(self._offer)

    def _offer(self, plot: str) -> None:
        menu = QMenu(self._window.live.stage)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name, text in PLOT_ITEMS.items():
            menu.addAction(text, partial(self._do, name, plot))
        menu.popup(QCursor.pos())

    def _do(self, name: str, plot: str | None) -> None:
        window = self._window
        self.actions = self.actions or Actions(window)
        try:
            if self.actions.work.busy:
                raise Refusal("An export is still running. Wait for it, or stop it.")
            getattr(self.actions, name)(window.live.stage, plot)
        except Refusal as refusal:
            window.banner.say(str(refusal))
