"""Presenting: a full-screen slide on the live store, driven by a clicker's keys."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QVariantAnimation
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QScreen,
    QShortcut,
)
from PySide6.QtWidgets import QWidget

from ...experiment.document import Scene
from ...lessons import scenes
from ...lessons.overlays import Blank, Spotlight
from ...lessons.slide import Slide, theme_for
from ...lessons.speaker import SpeakerView
from ...shield import shielded
from ...tabs.catalogue import edited

if TYPE_CHECKING:
    from .lecture import Lecture

SWEEP_MILLISECONDS = 6000
# Some clickers send these. They reach the presenter unless a control has been tabbed to.
_FORWARD = (Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Space)
_BACK = (Qt.Key.Key_Left, Qt.Key.Key_Up)


def displays(laptop: QScreen, chosen: str) -> tuple[QScreen, QScreen | None]:
    """The audience's display, and the speaker's if there is a second."""
    screens = QGuiApplication.screens()
    named = [screen for screen in screens if chosen and screen.name() == chosen]
    primary = QGuiApplication.primaryScreen()
    audience = [*named, *(screen for screen in screens if screen is not primary), laptop][0]
    others = (s for s in (laptop, *screens) if not s.geometry().intersects(audience.geometry()))
    return audience, next(others, None)


@shielded
class Presenter(QWidget):
    def __init__(self, lecture: Lecture, display: str) -> None:
        super().__init__()
        self._lecture, self._store, window = lecture, lecture.store, lecture.window
        self._live, self._dark = window.live, window.theme.dark
        # Without scenes, the window's current state is the one slide.
        self.scenes = lecture.scenes or (scenes.scene_of(self._store.experiment, window.view_id),)
        self.slide: Slide | None = None
        self.waiting = False
        self.setWindowTitle(window.windowTitle().replace("[*]", ""))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.spotlight, self.blank = Spotlight(self), Blank(self)
        self.spotlight.hide()
        self.blank.hide()
        self.sweep = QVariantAnimation(
            self, startValue=0.0, endValue=1.0, duration=SWEEP_MILLISECONDS
        )
        self.sweep.valueChanged.connect(self._sweep_to)
        self.sweep.finished.connect(self._store.end_gesture)
        self._bind_keys()
        self._store.changed.connect(self._refresh)
        self._live.drawn.connect(self._refresh)

        audience, laptop = displays(window.screen(), display)
        self.speaker = SpeakerView(window.theme, lecture.clock) if laptop else None
        self.setGeometry(audience.geometry())
        paused = lecture.paused
        if paused and paused[:2] == (lecture.index, self._store.experiment):
            self.waiting = paused[2]
            self._build_slide()
        else:
            self._enter(lecture.index)
        if self.speaker and laptop:
            self.speaker.closed.connect(self.close)  # or the laptop would be left with no window
            self.speaker.setGeometry(laptop.availableGeometry())
            self.speaker.showMaximized()
        self.showFullScreen()
        self.activateWindow()
        if lecture.editor:
            lecture.editor.close()
        window.hide()

    @property
    def scene(self) -> Scene:
        return self.scenes[self._lecture.index]

    def _bind_keys(self) -> None:
        """Shortcuts come before the focused control, and work from the speaker's window too."""
        bindings: dict[str, Callable[[], object]] = {
            "PgDown": self.forward,
            "PgUp": self.back,
            "Home": lambda: self._enter(0),
            "End": lambda: self._enter(len(self.scenes) - 1),
            "R": lambda: self._enter(self._lecture.index),
            "B": lambda: self._toggle(self.blank),
            ".": lambda: self._toggle(self.blank),
            "S": lambda: self._toggle(self.spotlight),
            "Ctrl+Z": self._undo,
            "Esc": self.close,
        }
        for key, act in bindings.items():
            shortcut = QShortcut(QKeySequence(key), self)
            shortcut.setContext(Qt.ShortcutContext.ApplicationShortcut)
            shortcut.activated.connect(act)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _FORWARD:
            self.forward()
        elif event.key() in _BACK:
            self.back()

    def _toggle(self, overlay: QWidget) -> None:
        overlay.setVisible(overlay.isHidden())

    def _undo(self) -> None:
        if self._store.undo_depth > self._depth_on_entry:  # never into the scene before
            self._store.undo()

    def forward(self) -> None:
        playback = self.slide.stage.playback if self.slide else None
        if self.blank.isVisible():
            self.blank.hide()
        elif self.waiting:
            self._show_the_result()
        elif self._sweeping or (playback and playback.playing):
            self._stop_moving()
            self._store.edit(scenes.after_the_click(self.scene), undoable=False)
        elif self._lecture.index < len(self.scenes) - 1:
            self._enter(self._lecture.index + 1)

    def back(self) -> None:
        if self.blank.isVisible():
            self.blank.hide()
        elif self._lecture.index > 0:
            self._enter(self._lecture.index - 1, finished=True)

    @property
    def _sweeping(self) -> bool:
        return self.sweep.state() == QVariantAnimation.State.Running

    def _stop_moving(self) -> None:
        self.sweep.stop()
        self._store.end_gesture()
        if self.slide and self.slide.stage.playback:
            self.slide.stage.playback.pause()

    def _enter(self, index: int, finished: bool = False) -> None:
        self._stop_moving()
        scene = self.scenes[index]
        self.waiting = scenes.waits_for_a_click(scene) and not finished
        ending = scenes.after_the_click(scene) if finished else {}
        self._store.transform(lambda _: edited(scenes.before_the_click(scene), ending))
        self._lecture.index = index
        self._build_slide()

    def _build_slide(self) -> None:
        old, theme = self.slide, theme_for(self.size(), self._dark)
        self._depth_on_entry, self._built_for = self._store.undo_depth, self.size()
        self.slide = Slide(self.scene, self._place, theme, self.width(), self._store)
        self.slide.setParent(self)
        self.slide.setStyleSheet(theme.style_sheet())
        self.slide.setGeometry(self.rect())
        self.slide.stage.withheld = self.scene.reveal if self.waiting else ()
        self.slide.lower()
        self.slide.show()
        if old is not None:
            old.hide()
            old.deleteLater()
        self.setFocus()
        self._live.show(self.slide.stage)
        self._refresh()
        self._brief_the_speaker()

    @property
    def _place(self) -> str:
        return f"{self._lecture.index + 1} / {len(self.scenes)}" if len(self.scenes) > 1 else ""

    def _brief_the_speaker(self) -> None:
        if self.speaker:
            coming = self.scenes[self._lecture.index + 1 :]
            self.speaker.show_scene(
                self.scene, self._place, coming[0] if coming else None, self.waiting
            )

    def _show_the_result(self) -> None:
        assert self.slide is not None
        self.waiting, stage = False, self.slide.stage
        stage.withheld = ()
        self._live.compute()
        self._brief_the_speaker()
        if scenes.plays(self.scene) and stage.playback:
            stage.playback.play()
        if sweep := self.scene.sweep:
            number = scenes.number_at(sweep.path)
            if number and not number[1]:  # a count changes the picture too much to hold its axes
                self._store.begin_gesture()
            self.sweep.start()

    def _sweep_to(self, share: float) -> None:
        if sweep := self.scene.sweep:
            value = scenes.swept(sweep, self._store.experiment, share)
            self._store.edit({sweep.path: value}, undoable=False)

    def _refresh(self) -> None:
        if self.slide is not None:
            self.slide.refresh(self._store.experiment)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for overlay in (self.spotlight, self.blank):
            overlay.setGeometry(self.rect())
        if self.slide is not None and self.size() != self._built_for:  # a projector was swapped
            self._build_slide()

    def closeEvent(self, event: QCloseEvent) -> None:
        lecture = self._lecture
        self._stop_moving()
        self._store.changed.disconnect(self._refresh)
        self._live.drawn.disconnect(self._refresh)
        lecture.paused = lecture.index, self._store.experiment, self.waiting
        lecture.presenter = None
        lecture.window.show_view(self.scene.view)
        lecture.refresh()
        lecture.window.show()
        lecture.window.activateWindow()
        if self.speaker:
            self.speaker.hide()
            self.speaker.deleteLater()
        self.deleteLater()
