"""The window in which scenes are written. It stays open beside the plots."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLineEdit, QListWidget

from ...experiment.document import Document
from ...lessons import scenes
from ...lessons.scene_bar import scene_names
from ...lessons.scene_form import SceneForm
from ...lessons.scene_parts import parts_of
from ...widgets.basics import button, column, plain_label, row

if TYPE_CHECKING:
    from .lecture import Lecture

SHARED_KEYS = ("Undo", "Redo", "Save", "Present", "Add this as a scene")


class SceneEditor(QDialog):
    def __init__(self, lecture: Lecture) -> None:
        super().__init__(lecture.window)
        self._lecture, window, px = lecture, lecture.window, lecture.window.theme.px
        self.setWindowTitle("Scenes")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.name, self.list, self.form = QLineEdit(), QListWidget(), SceneForm()
        self.error = plain_label(kind="error", wrap=True)
        self.name.setPlaceholderText("The lecture's title")
        self.name.setAccessibleName("The lecture's title")
        self.name.setMaxLength(200)
        self.list.setAccessibleName("Scenes")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.buttons = {
            text: button(text, act, help)
            for text, act, help in (
                ("Add", lecture.add_scene, "What the main window shows now becomes a new scene."),
                ("Update", self._retake, "This scene takes what the main window shows now."),
                ("Up", lambda: self._move(-1), "Moves this scene earlier."),
                ("Down", lambda: self._move(1), "Moves this scene later."),
                ("Delete", self._delete, "Removes this scene."),
                ("Close", self.close, ""),
            )
        }
        for each in self.buttons.values():
            each.setAutoDefault(False)
        add, update, up, down, delete, close = self.buttons.values()
        listing = column(self.name, self.list, row(add, update), row(up, down, delete))
        listing.setFixedWidth(px(250))
        layout = QHBoxLayout(self)
        layout.addWidget(listing)
        layout.addWidget(column(self.form, self.error, row(None, close)), 1)
        self.resize(px(720), px(420))
        self.addActions([window.menus.actions[name] for name in SHARED_KEYS])

        self.name.textEdited.connect(self._rename)
        self.list.currentRowChanged.connect(lecture.go_to)
        self.form.scene_edited.connect(self._edit_scene)
        self.form.question_edited.connect(self._edit_question)
        self.finished.connect(self._forget)
        lecture.moved.connect(self.refresh)
        window.live.drawn.connect(self._refresh_when_still)
        self.refresh()

    def begin_titling(self) -> None:
        self.form.setCurrentIndex(0)
        self.form.title.setFocus()
        self.form.title.selectAll()

    def _forget(self) -> None:
        self._lecture.editor = None

    def _refresh_when_still(self) -> None:
        if not self._lecture.store.in_gesture:
            self.refresh()

    def refresh(self) -> None:
        lecture = self._lecture
        names, index = scene_names(lecture.scenes), lecture.index
        self.list.blockSignals(True)
        if names != [self.list.item(place).text() for place in range(self.list.count())]:
            self.list.clear()
            self.list.addItems(names)
        self.list.setCurrentRow(index)
        self.list.blockSignals(False)
        if self.name.text() != lecture.store.document.title:
            self.name.setText(lecture.store.document.title)
        possible = {"Update": names, "Delete": names, "Up": index, "Down": names[index + 1 :]}
        for text, can in possible.items():
            self.buttons[text].setEnabled(bool(can))
        self.form.setEnabled(bool(names))
        if names:
            scene = lecture.scenes[index]
            self.form.show_scene(scene, parts_of(scene, lecture.window.live.stage))

    def _amend(self, change: Callable[[Document, int], Document], typed: str = "") -> None:
        index = self._lecture.index
        merge = (
            (typed, index)
            if typed in ("name", "title", "caption", "notes", "task", "hints", "solution")
            else None
        )
        self.error.setText(self._lecture.amend(lambda d: change(d, index), merge) or "")

    def _rename(self, title: str) -> None:
        self._amend(lambda document, _: document.model_copy(update={"title": title}), "name")

    def _edit_scene(self, field: str, value: object) -> None:
        self._amend(lambda document, at: scenes.amended(document, at, **{field: value}), field)

    def _edit_question(self, field: str, value: object) -> None:
        self._amend(lambda d, at: scenes.with_question(d, at, **{field: value}), field)

    def _retake(self) -> None:
        self._amend(lambda d, at: scenes.retaken(d, at, self._lecture.window.view_id))

    def _delete(self) -> None:
        self._amend(scenes.removed)

    def _move(self, by: int) -> None:
        self._amend(lambda document, at: scenes.moved(document, at, at + by))
        self._lecture.index += by
        self._lecture.refresh()
