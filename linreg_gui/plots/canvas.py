"""The widget that holds a view's plots."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QRegion, QResizeEvent, QWheelEvent

from ..experiment.changes import Editor
from ..shield import shielded
from ..theme import Theme
from .keyboard import Keyboard
from .mouse import Mouse
from .plot import Plot

Held = Literal["plot", "slider"] | None


@shielded
class Canvas(pg.GraphicsView):
    # A right-click on the background of the plot with this name.
    menu_wanted = Signal(str)

    def __init__(self, theme: Theme, editor: Editor, view_id: str) -> None:
        self.plots: dict[str, Plot] = {}
        super().__init__(background=theme.surface("paper"))
        self.theme, self.editor, self.view_id = theme, editor, view_id
        self.column_shares: tuple[float, ...] = (3, 2)
        # What is being dragged, if anything. The layout and the axes stand still meanwhile.
        self.held: Held = None
        self._laid_out_for: tuple[object, Sequence[tuple[object, ...]]] = (None, ())
        # Whether titles or axes changed during a drag, and wait for room to be made for them.
        self._cramped = False
        # What is being repainted.
        self.stale = QRegion()
        self.mouse, self.keyboard = Mouse(self), Keyboard(self)
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # a plain colour needs no 6 MB picture
        self.viewport().setAutoFillBackground(False)  # nor two more coats underneath
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(False)  # leaves dropped files to the window
        self.viewport().setAcceptDrops(False)
        self.setMinimumSize(200, 120)
        self.setAccessibleName("Plots")

    def add_plot(self, plot: Plot) -> None:
        self.plots[plot.name] = plot
        self.scene().addItem(plot)
        plot.hide()

    def shown_plots(self) -> list[Plot]:
        """None until the first result is drawn, so that nothing can be dragged before then."""
        return [plot for plot in self.plots.values() if plot.isVisible()]

    def show_all_but(self, hidden: tuple[str, ...], emptied: tuple[str, ...] = ()) -> None:
        """A hidden plot gives up its room; an emptied one keeps its axes."""
        for plot in self.plots.values():
            plot.setVisible(plot.wanted and plot.name not in hidden)
            for layer in plot.layers.values():
                name = f"{plot.name}.{layer.name}"
                layer.secret = name in emptied or plot.name in emptied
                layer.setVisible(name not in hidden and not layer.secret)
        self.lay_out()

    def reset_zoom(self) -> None:
        for plot in self.plots.values():
            plot.reset_zoom()
        self.lay_out()

    def toggle(self, name: str) -> None:
        def toggled(hidden: tuple[str, ...]) -> list[str]:
            return sorted(set(hidden) ^ {name})

        self.editor.edit({f"{self.view_id}.hidden": toggled})

    def lay_out(self) -> None:
        plots = self.shown_plots()
        shape = self.size(), [plot.name for plot in plots]
        details = [
            (
                p.requested,
                p.title,
                p.box.viewRange(),
                [(k.legend, k.isVisible(), k.secret) for k in p.legend_layers()],
            )
            for p in plots
        ]
        if self._laid_out_for == (shape, details) and (self.held or not self._cramped):
            return
        if self.held and self._laid_out_for[0] == shape:
            for plot, new, old in zip(plots, details, self._laid_out_for[1], strict=True):
                if new[1:] != old[1:]:  # axes repaint themselves
                    plot.surround.lay_out_header()
                    plot.update()
            self._laid_out_for, self._cramped = (shape, details), True
            return
        self._laid_out_for, self._cramped = (shape, details), False
        self.viewport().update()  # the scene may miss the room that a plot leaves
        gap, columns = self.theme.px(14), sorted({plot.column for plot in plots})
        room = QRectF(self.rect()).adjusted(gap, gap / 3, -gap, 0)
        widths = _shared(
            room.width(), [self.column_shares[column] for column in columns], 1.5 * gap
        )
        for column, (left, width) in zip(columns, widths, strict=True):
            stack = [plot for plot in plots if plot.column == column]
            margin = max(plot.surround.left_margin() for plot in stack)  # so that x axes line up
            heights = _shared(room.height(), [plot.share for plot in stack], gap / 2)
            for plot, (top, height) in zip(stack, heights, strict=True):
                place = QRectF(room.left() + left, room.top() + top, width, height)
                plot.lay_out(QRectF(place.toRect()), margin if plot.with_axes else 0)

    def description(self) -> str:
        """The plots in words, for screen readers."""
        sentences = []
        for plot in self.shown_plots():
            axes = f" {plot.y_axis.label} against {plot.x_axis.label}." if plot.with_axes else ""
            names = ", ".join(layer.legend for layer in plot.legend_layers())
            sentences.append(f"{plot.title or plot.name}.{axes}{names and f' Shows {names}.'}")
        return " ".join(sentences)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.stale = event.region()
        # All of NumPy's work and then all of Qt's is quicker than taking turns.
        with suppress(Exception):  # the layer's own `paint` reports it, and spares the others
            for plot in self.shown_plots():
                mapping = plot.mapping()
                for layer in plot.layers.values():
                    if layer.xs.size and layer.isVisible():
                        layer.make_ready(mapping, on_screen=True)
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.plots:
            self.lay_out()

    # pyqtgraph's scene would delay and drop mouse moves, so events go straight to the handlers.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouse.press(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mouse.press(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mouse.move(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouse.release()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.mouse.wheel(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.mouse.leave()

    def hideEvent(self, event: QEvent) -> None:
        self.mouse.release()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.keyboard.press(event))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return self.keyboard.next_group(forward) or bool(
            self.parentWidget().focusNextPrevChild(forward)
        )


def _shared(length: float, shares: list[float], gap: float) -> list[tuple[float, float]]:
    """Where each part starts, and how long it is."""
    unit = (length - gap * (len(shares) - 1)) / (sum(shares) or 1)
    return [(unit * sum(shares[:i]) + gap * i, unit * share) for i, share in enumerate(shares)]
