"""The window's messages and its sign of long work. Neither blocks the plots."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QWidget

from ..widgets.basics import button, plain_label
from .runner import Runner

SLOW_MILLISECONDS = 400


class Banner(QWidget):
    """One message, with buttons for what can be done about it."""

    def __init__(self) -> None:
        super().__init__()
        self.label = plain_label(wrap=True)
        self.buttons: dict[str, QPushButton] = {}
        self._bar = QWidget()
        self._bar.setObjectName("banner")
        self._layout = QHBoxLayout(self._bar)
        self._layout.setContentsMargins(12, 4, 8, 4)
        self._layout.addWidget(self.label, 1)
        outer = QHBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(self._bar)
        self.hide()

    def say(self, message: str, offers: Mapping[str, Callable[[], object]] | None = None) -> None:
        for old in self.buttons.values():
            old.hide()
            old.deleteLater()
        self.buttons = {}
        for text, act in {**(offers or {}), "Close": lambda: None}.items():

            def pressed(act: Callable[[], object] = act) -> None:
                self.hide()
                act()

            self.buttons[text] = button(text, pressed)
            self._layout.addWidget(self.buttons[text])
        self.label.setText(message)
        self.show()


class Progress(QWidget):
    """Floats over the top of its parent once a runner has been on one job for a while."""

    def __init__(
        self, parent: QWidget, runner: Runner, text: str, stop: Callable[[], None]
    ) -> None:
        super().__init__(parent)
        self._host, self._runner = parent, runner
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setAccessibleName(text)
        self.stop_button = button("Stop", stop)
        self.setAutoFillBackground(True)
        layout = QHBoxLayout(self)
        for part in (plain_label(text), self._bar, self.stop_button):
            layout.addWidget(part)
        self._timer = QTimer(self, interval=SLOW_MILLISECONDS // 4)
        self._timer.timeout.connect(self._poll)
        runner.busy_changed.connect(self._follow)
        self.hide()

    def _follow(self, busy: bool) -> None:
        if busy:
            self._timer.start()
        else:
            self._timer.stop()
            self.hide()

    def _poll(self) -> None:
        if self._runner.seconds_running * 1000 < SLOW_MILLISECONDS:
            return
        done = self._runner.progress
        self._bar.setRange(0, 0 if done is None else 100)
        self._bar.setValue(round(100 * (done or 0)))
        self.adjustSize()
        self.move((self._host.width() - self.width()) // 2, self._host.height() // 7)
        self.raise_()
        self.show()
