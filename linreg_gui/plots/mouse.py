"""Turns the mouse on a canvas into gestures."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent

from .handles import Handles
from .plot import Plot, Pointer

if TYPE_CHECKING:
    from .canvas import Canvas

ZOOM_PER_NOTCH = 1.2


class Mouse:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._drag: Callable[[QPointF], None] | None = None
        self._lit: Handles | None = None
        self._hovered: Plot | None = None

    def _plot_at(self, at: QPointF) -> Plot | None:
        reach = self._canvas.theme.px(4)  # a handle on the very edge can still be taken
        for plot in self._canvas.shown_plots():
            if plot.box.rect().adjusted(-reach, -reach, reach, reach).contains(_local(plot, at)):
                return plot
        return None

    def _key_at(self, at: QPointF) -> str | None:
        for plot in self._canvas.shown_plots():
            for layer, box in plot.surround.keys:
                if box.contains(at - plot.pos()):
                    return f"{plot.name}.{layer.name}"
        return None

    def _handle_at(self, plot: Plot, at: QPointF) -> tuple[Handles, int] | None:
        hits = [(hit, each) for each in plot.handles() if (hit := each.nearest(_local(plot, at)))]
        if not hits:
            return None
        (_, index), handles = min(reversed(hits), key=lambda pair: round(pair[0][0], 3))
        return handles, index

    def _light(self, handles: Handles | None, index: int | None = None) -> None:
        if self._lit is not None and self._lit is not handles:
            self._lit.activate(None)
        self._lit = handles
        if handles is not None:
            handles.activate(index)

    def press(self, event: QMouseEvent) -> None:
        canvas, at, button = self._canvas, event.position(), event.button()
        if self._drag:
            return
        canvas.keyboard.let_go()
        if (plot := self._plot_at(at)) is None:
            if button == Qt.MouseButton.LeftButton and (key := self._key_at(at)):
                canvas.toggle(key)
            return
        hit = self._handle_at(plot, at)
        if button == Qt.MouseButton.RightButton:
            if hit and (remove := hit[0].on_remove):
                self._light(None)
                canvas.editor.edit(remove(hit[1]))
            else:
                canvas.menu_wanted.emit(plot.name)
            return
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        canvas.held = "plot"
        canvas.editor.begin_gesture()
        if shifted or button != Qt.MouseButton.LeftButton or not (hit or plot.on_pointer):
            self._drag = self._panning(plot, at)
        elif hit:
            self._drag = self._dragging(*hit, at)
        else:
            self._drag = self._pointing(plot, at)

    def _panning(self, plot: Plot, last: QPointF) -> Callable[[QPointF], None]:
        def drag(at: QPointF) -> None:
            nonlocal last
            plot.pan(at - last)
            plot.update()
            last = at

        return drag

    def _dragging(self, handles: Handles, index: int, start: QPointF) -> Callable[[QPointF], None]:
        plot = handles.plot
        grip = handles.grip(index, _local(plot, start))
        self._light(handles, index)

        def drag(at: QPointF) -> None:
            to = plot.inside(_local(plot, at) + grip)
            handles.activate(index, held_at=to)
            self._canvas.editor.edit(handles.moved_to(index, to))

        if abs(handles.position(index).x() - (_local(plot, start) + grip).x()) > 0.5:
            drag(start)  # a cursor jumps to the press
        return drag

    def _pointing(self, plot: Plot, last: QPointF) -> Callable[[QPointF], None]:
        def drag(at: QPointF, pressed: bool = False) -> None:
            nonlocal last
            moved = (at - last) / self._canvas.theme.scale
            x, y = plot.from_pixels(plot.inside(_local(plot, at)))
            pointer = Pointer(x, y, moved.x(), moved.y(), pressed)
            if plot.isVisible() and plot.on_pointer and (changes := plot.on_pointer(pointer)):
                last = at
                self._canvas.editor.edit(changes)

        drag(last, pressed=True)
        return drag

    def move(self, event: QMouseEvent) -> None:
        at = event.position()
        if self._drag:
            self._drag(at)
            return
        plot = self._plot_at(at)
        hit = self._handle_at(plot, at) if plot else None
        self._light(*hit or (None,))
        self._hover(plot, at)
        shape = Qt.CursorShape.ArrowCursor
        if hit:
            shape = hit[0].pointer
        elif plot and plot.on_pointer:
            shape = Qt.CursorShape.CrossCursor if plot.with_axes else Qt.CursorShape.SizeAllCursor
        elif self._key_at(at):
            shape = Qt.CursorShape.PointingHandCursor
        self._canvas.viewport().setCursor(shape)

    def _hover(self, plot: Plot | None, at: QPointF) -> None:
        if (left := self._hovered) is not None and left is not plot and left.on_hover:
            left.on_hover(None)
        self._hovered = plot
        if plot is not None and plot.on_hover:
            plot.on_hover(plot.from_pixels(_local(plot, at)))

    def release(self) -> None:
        if self._drag:
            self._drag = self._canvas.held = None
            self._light(None)
            self._canvas.editor.end_gesture()

    def leave(self) -> None:
        if not self._drag:
            self._light(None)
            self._hover(None, QPointF())

    def wheel(self, event: QWheelEvent) -> None:
        at = event.position()
        if (plot := self._plot_at(at)) and not self._drag:
            plot.zoom(ZOOM_PER_NOTCH ** (-event.angleDelta().y() / 120), _local(plot, at))
            self._canvas.lay_out()


def _local(plot: Plot, at: QPointF) -> QPointF:
    return QPointF(at - plot.box.scenePos())
