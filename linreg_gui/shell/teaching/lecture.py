"""The Lecture menu, and the window's place among the document's scenes."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QElapsedTimer, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ...experiment.document import Document, Scene
from ...experiment.experiment import Experiment
from ...experiment.refusal import Refusal
from ...lessons import scenes
from ...lessons.answers import Verdict
from ...lessons.library import SHIPPED, lesson_path
from ...widgets.basics import button, menu_text
from ..preferences import preferences
from ..runner import Runner
lazy from ...lessons.checks import judge  # brings in most of the views' models
lazy from ...lessons.scene_bar import SceneBar
lazy from .editor import SceneEditor
lazy from .presenter import Presenter

if TYPE_CHECKING:
    from ..window import Window


class Lecture(QObject):
    # The scenes have changed, or the place among them.
    moved = Signal()

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.window, self.store = window, window.store
        self.runner, self.clock = Runner(self), QElapsedTimer()
        self.bar: SceneBar | None = None
        self.editor: SceneEditor | None = None
        self.presenter: Presenter | None = None
        # Where presenting stopped, so that it can go on from there: the scene, its state, and
        # whether its click was still to come.
        self.paused: tuple[int, Experiment, bool] | None = None
        self._shown: tuple[Scene, ...] = ()
        self.holder = QWidget()
        QVBoxLayout(self.holder).setContentsMargins(0, 0, 0, 0)
        self.holder.hide()
        self.present_button = button("Present", self.present, "Full screen, for a projector (F5).")
        self.present_button.setObjectName("small")

        menu, add = window.menus.lecture, window.menus.add
        add(menu, "&Present", self.present, "F5", "Shift+F5")
        self._displays = menu.addMenu("Present &on")
        self._displays.aboutToShow.connect(self._list_displays)
        menu.addSeparator()
        add(menu, "&Add this as a scene", self.add_scene, "Ctrl+K")
        add(menu, "&Edit scenes…", self.edit_scenes, "Ctrl+L")
        add(menu, "&Next scene", lambda: self.go_to(self.index + 1), "Ctrl+PgDown")
        add(menu, "Pre&vious scene", lambda: self.go_to(self.index - 1), "Ctrl+PgUp")
        menu.addSeparator()
        for title in SHIPPED:
            add(menu, menu_text(title), partial(self.open_shipped, title))
        self.store.changed.connect(self._document_changed)
        self.store.restarted.connect(self._document_opened)
        self.store.place_restored.connect(self._show_scene)
        window.theme_changed.connect(self._rebuild_bar)

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return self.store.document.scenes

    @property
    def index(self) -> int:
        return self.store.place

    @index.setter
    def index(self, index: int) -> None:
        self.store.place = index

    def welcome(self) -> None:
        """On the very first start, offers the shipped lessons."""
        stored = preferences()
        if stored.contains("welcomed") or self.window.banner.isVisible():
            return
        stored.setValue("welcomed", True)
        names = ("First lecture", "Bayesian lecture", "Exercises")
        offers = {
            name: partial(self.open_shipped, title)
            for name, title in zip(names, SHIPPED, strict=True)
        }
        self.window.banner.say(
            "Drag a point to begin, or open a lesson. F1 explains any view.", offers
        )

    def open_shipped(self, title: str) -> None:
        self.window.files.open_copy(lesson_path(title), self.window.banner.hide)

    def amend(self, change: Callable[[Document], Document], merge: object = None) -> str | None:
        """One undo step, which edits with the same `merge` share. Returns any refusal."""
        try:
            self.store.commit(change(self.store.document), merge=merge)
        except Refusal as refusal:
            return str(refusal)
        return None

    def go_to(self, index: int, as_prepared: bool = False) -> None:
        """A question opens on the student's own work, and keeps it when they move on."""
        if not 0 <= index < len(self.scenes):
            return
        document, scene = self.store.document, self.scenes[index]
        if index != self.index:
            document = self.with_work(document)
        work = scene.question.work if scene.question and not as_prepared else None
        self.store.commit(document.model_copy(update={"experiment": work or scene.experiment}))
        self.index = index
        self._show_scene()

    def _show_scene(self) -> None:
        if self.scenes:
            self.window.show_view(self.scenes[self.index].view)
        self.window.page.stage.canvas.reset_zoom()
        self.refresh()

    def with_work(self, document: Document) -> Document:
        """The current experiment, kept as the student's work on the current question."""
        scene = document.scenes[self.index] if document.scenes else None
        if scene is None or scene.question is None or self.editor is not None:
            return document
        work = None if document.experiment == scene.experiment else document.experiment
        return scenes.with_question(document, self.index, work=work)

    def add_scene(self) -> None:
        at = self.index + 1 if self.scenes else 0
        scene = scenes.scene_of(self.store.experiment, self.window.view_id)
        if refusal := self.amend(lambda document: scenes.inserted(document, at, scene)):
            self.window.banner.say(refusal)
            return
        self.index = at
        self.refresh()
        self.edit_scenes().begin_titling()

    def edit_scenes(self) -> SceneEditor:
        self.editor = self.editor or SceneEditor(self)
        self.editor.show()
        self.editor.activateWindow()
        return self.editor

    def present(self) -> None:
        if self.presenter is None:
            if not self.clock.isValid():
                self.clock.start()
            self.presenter = Presenter(self, str(preferences().value("display", "")))

    def _list_displays(self) -> None:
        self._displays.clear()
        chosen = str(preferences().value("display", ""))
        displays = {"": "The projector, if there is one"} | {
            screen.name(): f"{screen.name()} ({screen.size().width()} × {screen.size().height()})"
            for screen in QGuiApplication.screens()
            if screen.name()
        }
        for name, text in displays.items():
            action = self._displays.addAction(menu_text(text))
            action.triggered.connect(lambda _, name=name: preferences().setValue("display", name))
            action.setCheckable(True)
            action.setChecked(name == (chosen if chosen in displays else ""))

    def find_place(self) -> None:
        """Takes up at the scene that the document was saved on, as well as that can be told."""

        def likeness(index: int) -> tuple[bool, bool]:
            scene = self.scenes[index]
            states = (scene.experiment, scene.question and scene.question.work)
            return self.store.experiment in states, scene.view == self.window.view_id

        self.index = max(range(len(self.scenes)), key=likeness, default=0)
        self.refresh()

    def _document_opened(self) -> None:
        self.paused = None
        self.clock.invalidate()
        self._rebuild_bar()

    def _document_changed(self) -> None:
        if self.scenes is not self._shown:
            self.refresh()

    def _rebuild_bar(self) -> None:
        if self.bar is not None:
            self.bar.hide()
            self.bar.deleteLater()
        self.bar = None
        self.refresh()

    def refresh(self) -> None:
        self._shown = self.scenes
        self.index = max(min(self.index, len(self.scenes) - 1), 0)
        self.holder.setVisible(bool(self.scenes))
        if self.bar is None and self.scenes and (layout := self.holder.layout()):
            self.bar = SceneBar(self.window.theme)
            self.bar.chosen.connect(self.go_to)
            self.bar.restart_wanted.connect(lambda: self.go_to(self.index, as_prepared=True))
            self.bar.answered.connect(self._note_answer)
            self.bar.check_wanted.connect(self._check)
            layout.addWidget(self.bar)
        if self.bar is not None and self.scenes:
            self.bar.show_scenes(self.scenes, self.index)
        self.moved.emit()

    def _note_answer(self, answer: str) -> None:
        def noted(document: Document) -> Document:
            return scenes.with_question(self.with_work(document), self.index, answer=answer)

        refusal = self.amend(noted, merge=("answer", self.index))
        if self.bar is not None:
            self.bar.show_verdict(Verdict(False, refusal) if refusal else None)

    def _check(self) -> None:
        self.amend(self.with_work, merge=("answer", self.index))
        index, scene, experiment = self.index, self.scenes[self.index], self.store.experiment
        answer = scene.question.answer if scene.question else ""

        def deliver(verdict: Verdict) -> None:
            if self.bar is not None and index == self.index:
                self.bar.show_verdict(verdict)

        self.runner.submit(lambda: judge(scene, experiment, answer), deliver)
