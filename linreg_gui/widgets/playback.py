"""Play, pause, step and scrub. The playhead is a setting, so any frame can be rendered."""

from PySide6.QtCore import QElapsedTimer, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from ..experiment.changes import Editor
from ..experiment.result import Role
from ..experiment.settings import AnimatedSettings
from ..experiment.slider_scale import Timeline
from ..shield import shielded
from ..theme import Theme
from .basics import plain_label
from .controls import ComboBox
from .slider import Slider

SPEEDS = {0.25: "¼×", 0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×"}
FRAME_MILLISECONDS = 16
# Polygons on a square of side 16.
_SHAPES: dict[str, list[list[tuple[float, float]]]] = {
    "Play": [[(4, 2), (14, 8), (4, 14)]],
    "Pause": [[(x, 2), (x + 3, 2), (x + 3, 14), (x, 14)] for x in (3.5, 9.5)],
    "Step back": [[(11, 4), (4, 8), (11, 12)]],
    "Step forward": [[(5, 4), (12, 8), (5, 12)]],
    "To the start": [[(13, 4), (6, 8), (13, 12)], [(3, 4), (5, 4), (5, 12), (3, 12)]],
}


def _icon(name: str, theme: Theme) -> QIcon:
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(Role.DATA if name in ("Play", "Pause") else Role.INK))
        for corners in _SHAPES[name]:
            painter.drawPolygon([QPointF(4 * x, 4 * y) for x, y in corners])
    return QIcon(picture)


@shielded
class PlaybackBar(QWidget):
    def __init__(self, view_id: str, unit: str, theme: Theme, editor: Editor) -> None:
        super().__init__()
        self._view_id, self._unit, self._editor = view_id, unit, editor
        self._timeline, self._step, self._speed, self._position = Timeline(0), 0, 1.0, 0.0
        self._icons = {name: _icon(name, theme) for name in _SHAPES}
        self._timer, self._clock = QTimer(self, interval=FRAME_MILLISECONDS), QElapsedTimer()
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(theme.px(10), 0, theme.px(14), 0)
        layout.setSpacing(theme.px(4))
        self.buttons: dict[str, QToolButton] = {}
        for name, action in (
            ("To the start", lambda: self._go_to(0)),
            ("Step back", lambda: self._go_to(self._step - 1)),
            ("Play", self.toggle),
            ("Step forward", lambda: self._go_to(self._step + 1)),
        ):
            self.buttons[name] = button = QToolButton()
            self._label(button, name)
            button.setIconSize(QSize(theme.px(18), theme.px(18)))
            button.setAutoRepeat(name.startswith("Step"))
            button.clicked.connect(action)
            layout.addWidget(button)
        self.slider, self._count, self.speeds = Slider(theme), plain_label(kind="muted"), ComboBox()
        self.slider.setAccessibleName("Playhead")
        self.slider.valueChanged.connect(self._scrubbed)
        self._count.setFont(theme.number_font(12))
        self._count.setFixedSize(theme.px(168), theme.px(20))  # or each frame lays out the window
        self.speeds.setAccessibleName("Speed")
        self.speeds.setFixedWidth(theme.px(56))
        self.speeds.addItems(list(SPEEDS.values()))
        self.speeds.activated.connect(lambda index: self._set("speed", list(SPEEDS)[index]))
        for widget, stretch in ((self.slider, 1), (self._count, 0), (self.speeds, 0)):
            layout.addWidget(widget, stretch)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def _label(self, button: QToolButton, name: str) -> None:
        button.setIcon(self._icons[name])
        button.setToolTip(name)
        button.setAccessibleName(name)

    def show_playhead(self, settings: AnimatedSettings, last_step: int) -> None:
        self._timeline, self._speed = Timeline(last_step), settings.speed
        self._step = settings.step_within(last_step)
        self.slider.show_share(self._timeline.position(self._step))
        self._count.setText(f"{self._unit} {self._step:,} of {last_step:,}")
        self.speeds.setCurrentText(SPEEDS.get(settings.speed, ""))

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def play(self) -> None:
        at_the_end = self._step >= self._timeline.last_step
        self._position = 0.0 if at_the_end else self._timeline.position(self._step)
        self._label(self.buttons["Play"], "Pause")
        self._clock.start()
        self._timer.start()
        self._tick()

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self._label(self.buttons["Play"], "Play")

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause()

    def _tick(self) -> None:
        self._position += self._clock.restart() / 1000 * self._speed / self._timeline.seconds
        if self._position >= 1:
            self.pause()
        self._move(self._timeline.step(self._position))

    def _scrubbed(self) -> None:
        step, before = self._timeline.step(self.slider.share), self._timeline.position(self._step)
        if step == self._step and not self.slider.isSliderDown():  # a key always moves one on
            step += 1 if self.slider.share > before else -1
        self._go_to(step)

    def _go_to(self, step: int) -> None:
        self.pause()
        self._move(step)

    def _move(self, step: int) -> None:
        self._step = min(max(step, 0), self._timeline.last_step)
        self._set("step", self._step if self._step < self._timeline.last_step else None)

    def _set(self, name: str, value: float | None) -> None:
        self._editor.edit({f"{self._view_id}.{name}": value}, undoable=False)
