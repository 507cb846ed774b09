"""The menu bar."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from ..widgets.basics import menu_text
from .preferences import save_theme
lazy from .help import Help

if TYPE_CHECKING:
    from .window import Window

Keys = QKeySequence.StandardKey
SCALES = (0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
LEAST_HEIGHT = 480  # in unscaled pixels: any less leaves no room for plots


class Menus(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, store, bar = window, window.store, window.menuBar()
        self.actions: dict[str, QAction] = {}

        # Files, export and lectures add their own items.
        self.file = bar.addMenu("&File")
        self.edit = edit = bar.addMenu("&Edit")
        self.add(edit, "&Undo", store.undo, Keys.Undo)
        self.add(edit, "&Redo", store.redo, "Ctrl+Shift+Z", "Ctrl+Y")

        view = bar.addMenu("&View")
        self.add(view, "&Numbers", window.toggle_numbers, "Ctrl+T").setCheckable(True)
        self._plots = view.addMenu("&Plots")
        self._plots.aboutToShow.connect(self._list_plots)
        self.add(view, "Reset &zoom", self._reset_zoom, "Ctrl+0")
        view.addSeparator()
        self.add(view, "&Dark theme", self._toggle_dark, "Ctrl+D").setCheckable(True)
        self.add(view, "&Larger", partial(self._rescale, 1), "Ctrl++", "Ctrl+=")
        self.add(view, "&Smaller", partial(self._rescale, -1), "Ctrl+-")
        self.add(view, "Write noise as precision &β", self._toggle_notation).setCheckable(True)
        view.addSeparator()
        for index in range(window.tabs.count()):
            go = partial(window.tabs.setCurrentIndex, index)
            self.add(view, window.tabs.tabText(index), go, f"Ctrl+{index + 1}")

        self.export = bar.addMenu("E&xport")
        self.lecture = bar.addMenu("&Lecture")
        self.add(bar.addMenu("&Help"), "This &view, and the keys", self._explain, "F1")

        store.changed.connect(self.refresh)
        store.gesture_changed.connect(self.refresh)
        window.page_changed.connect(self.refresh)

    def add(self, menu: QMenu, text: str, act: Callable[[], object], *keys: str | Keys) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(lambda: act())
        self.actions[text.replace("&&", "\0").replace("&", "").replace("\0", "&").rstrip("…")] = (
            action
        )
        return action

    def refresh(self) -> None:
        store = self._window.store
        self.actions["Undo"].setEnabled(store.undo_depth > 0)
        self.actions["Redo"].setEnabled(store.can_redo)
        self.actions["Dark theme"].setChecked(self._window.theme.dark)
        self.actions["Write noise as precision β"].setChecked(
            store.experiment.notation == "precision"
        )

    def _explain(self) -> None:
        window = self._window
        credit = window.store.experiment.points.credit
        Help(window, window.page.stage.model, credit, window.theme).show()

    def _toggle_notation(self) -> None:
        self._window.store.edit(
            {"notation": {"variance": "precision", "precision": "variance"}.get}
        )

    def _reset_zoom(self) -> None:
        self._window.page.stage.canvas.reset_zoom()
        self._window.live.compute()

    def _toggle_dark(self) -> None:
        self._window.set_theme(replace(self._window.theme, dark=not self._window.theme.dark))
        save_theme(self._window.theme)

    def _rescale(self, by: int) -> None:
        theme = self._window.theme
        nearest = min(range(len(SCALES)), key=lambda index: abs(SCALES[index] - theme.scale))
        scale = SCALES[min(max(nearest + by, 0), len(SCALES) - 1)]
        if by > 0 and scale * LEAST_HEIGHT > self._window.screen().availableSize().height():
            self._window.page.stage.footer.show_notes(("This screen has no room for larger text.",))
            return
        self._window.set_theme(replace(theme, scale=scale))
        save_theme(self._window.theme)

    def _list_plots(self) -> None:
        """Each plot, and each layer that has a legend, with a tick that hides it."""
        canvas = self._window.page.stage.canvas
        self._plots.clear()
        for plot in filter(lambda plot: plot.wanted, canvas.plots.values()):
            self._plots.addSeparator()
            items = {plot.name: (plot.name.replace("_", " ").capitalize(), plot.isVisible())} | {
                f"{plot.name}.{layer.name}": (f"    {layer.legend}", layer.isVisible())
                for layer in plot.legend_layers()
            }
            for name, (text, shown) in items.items():
                action = self._plots.addAction(menu_text(text), partial(canvas.toggle, name))
                action.setCheckable(True)
                action.setChecked(shown)
