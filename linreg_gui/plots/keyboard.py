"""Moves the same handles as the mouse does, from the keyboard."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame

from ..experiment.result import Role
from ..shield import shielded
from .handles import Handles
from .plot import Pointer

if TYPE_CHECKING:
    from .canvas import Canvas

Key = Qt.Key
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_NEIGHBOURS = {Key.Key_N: 1, Key.Key_P: -1}
STEP, LONG_STEP = 4, 24  # pixels
_BY_KEY = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


@shielded
class FocusRing(QFrame):
    """Outlines the plots once they have been tabbed to."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self.setStyleSheet(f"border: 1px solid {canvas.theme.colour(Role.DATA).name()};")
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent):
            self.setVisible(event.gotFocus() and event.reason() in _BY_KEY)
        elif event.type() == QEvent.Type.Resize and isinstance(watched, QFrame):
            self.setGeometry(watched.rect())
        return False


class Keyboard:
    """Tab goes through the kinds of handle, N and P through those of one kind, left to right."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self.ring = canvas, FocusRing(canvas)
        self._chosen: Handles | None = None
        self._index = 0

    def _groups(self) -> list[Handles]:
        return [handles for plot in self._canvas.shown_plots() for handles in plot.handles()]

    def let_go(self) -> None:
        if self._chosen is not None:
            self._chosen.activate(None)
        self._chosen = None

    def _choose(self, handles: Handles, index: int) -> None:
        self.let_go()
        self._chosen, self._index = handles, index
        handles.activate(index)

    def next_group(self, forward: bool) -> bool:
        """False after the last, so that the focus leaves the plots."""
        groups = self._groups()
        place = groups.index(self._chosen) if self._chosen in groups else -1
        place += 1 if forward else -1
        if not 0 <= place < len(groups):
            self.let_go()
            return False
        self._choose(groups[place], int(np.argsort(groups[place].xs, axis=None)[0]))
        return True

    def press(self, event: QKeyEvent) -> bool:
        key, editor = Key(event.key()), self._canvas.editor
        if key == Key.Key_Insert or key == Key.Key_A:
            return self._press_in_the_middle()
        if key not in (*_ARROWS, *_NEIGHBOURS, Key.Key_Delete, Key.Key_Backspace):
            return False
        if self._chosen is None or self._chosen not in self._groups():
            return self.next_group(True)
        handles, index = self._chosen, min(self._index, self._chosen.xs.size - 1)
        if key in _NEIGHBOURS:
            order = np.argsort(handles.xs, axis=None, kind="stable")
            index = int(order[(np.argmax(order == index) + _NEIGHBOURS[key]) % len(order)])
        elif key in _ARROWS:
            long = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            step = QPointF(*_ARROWS[key]) * self._canvas.theme.px(LONG_STEP if long else STEP)
            editor.edit(
                handles.moved_to(index, handles.plot.inside(handles.position(index) + step))
            )
        elif handles.on_remove:
            editor.edit(handles.on_remove(index))
        self._choose(handles, index)
        return True

    def _press_in_the_middle(self) -> bool:
        """What a click would do, which on a data plot is to add a point."""
        for plot in self._canvas.shown_plots():
            x, y = plot.from_pixels(plot.box.rect().center())
            if plot.on_pointer and (changes := plot.on_pointer(Pointer(x, y, 0, 0, True))):
                self._canvas.editor.edit(changes)
                return True
        return False
