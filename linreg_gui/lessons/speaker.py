"""What the lecturer sees on a second display: notes, a timer and what comes next."""

from PySide6.QtCore import QElapsedTimer, QTime, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ..experiment.document import Scene
from ..shield import shielded
from ..theme import Theme
from ..widgets.basics import plain_label, row
from ..widgets.prose import Prose

KEYS = "PageDown next · PageUp back · R as prepared · B blank · S spotlight · Esc stop"


@shielded
class SpeakerView(QWidget):
    closed = Signal()

    def __init__(self, theme: Theme, clock: QElapsedTimer) -> None:
        super().__init__()
        self._clock = clock
        self.setWindowTitle("Speaker notes")
        self.setStyleSheet(theme.style_sheet())
        self.title, self.notes = Prose(theme, 26, 80, bold=True), Prose(theme, 22, 420)
        self.coming, self.timer = Prose(theme, 20, 60), plain_label()
        self.place = plain_label(kind="muted")
        self.timer.setFont(theme.number_font(34, bold=True))
        self.place.setFont(theme.number_font(22))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*[theme.px(32)] * 4)
        layout.setSpacing(theme.px(16))
        for part in (row(self.place, None, self.timer), self.title, self.notes):
            layout.addWidget(part)
        layout.addStretch(1)
        layout.addWidget(self.coming)
        layout.addWidget(plain_label(KEYS, "muted", wrap=True))
        ticker = QTimer(self, interval=500)
        ticker.timeout.connect(self._tick)
        ticker.start()
        self._tick()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _tick(self) -> None:
        self.timer.setText(QTime(0, 0).addMSecs(self._clock.elapsed()).toString("H:mm:ss"))

    def show_scene(self, scene: Scene, place: str, coming: Scene | None, waiting: bool) -> None:
        self.place.setText(place + "  ·  the next click shows the result" * waiting)
        self.title.show_text(scene.title)
        self.notes.show_text(scene.notes or scene.caption)
        self.coming.show_text(f"Next: {coming.title}" if coming else "This is the last scene.")
