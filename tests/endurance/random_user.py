"""A seeded user who does anything at all to the real widgets."""

import gc
import random
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from linreg_gui.experiment.document_file import load_document, save_document
from linreg_gui.experiment.memory import forget
from linreg_gui.tabs.catalogue import settings_of
from linreg_gui.widgets.controls import ChoiceControl, FormulaControl, NumberControl
from tests.driver import LEFT, PLAIN, RIGHT
from tests.tabs.situations import situations

Key = Qt.Key
KEYS = (Key.Key_Tab, Key.Key_N, Key.Key_P, Key.Key_Left, Key.Key_Up, Key.Key_Delete, Key.Key_A)
NUMBERS = (
    "0",
    "1",
    "2",
    "-1",
    "0.5",
    "255",
    "1e-9",
    "1e9",
    "1e-200",
    "1e200",
    "nan",
    "",
    "x",
    "0,3",
)
FORMULAS = ("x", "0", "1/x", "exp(40x)", "1e90 x", "sqrt(x)", "sin(", "step(x)", "1e-90")
MENU_ITEMS = ("Numbers", "Dark theme", "Reset zoom", "Write noise as precision β")
# Work that takes longer than this is interrupted, as an impatient user would.
PATIENCE = 0.3  # seconds


class RandomUser:
    def __init__(self, lab, seed, folder):
        self.lab, self.random, self.file = lab, random.Random(seed), Path(folder) / "work.linreg"
        self.start = lab.store.document
        self.weights = {
            self.change_view: 6,
            self.drag_handle: 12,
            self.drag_anywhere: 6,
            self.click: 8,
            self.wheel: 3,
            self.press_key: 8,
            self.use_control: 24,
            self.press_button: 5,
            self.choose_example: 5,
            self.play: 3,
            self.undo_or_redo: 10,
            self.delete_every_point: 0.5,
            self.load_table: 2,
            self.use_menu: 1,
            self.resize: 0.5,
            self.present: 0.3,
            self.save_and_reload: 0.5,
            self.look_closely: 3,
        }

    def act(self):
        (action,) = self.random.choices(list(self.weights), list(self.weights.values()))
        action()
        if self.random.random() < 0.7:  # otherwise the next action comes mid-computation
            self.wait()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait(self):
        live = self.lab.window.live
        self.lab.wait_until(lambda: not live.runner.busy or live.runner.seconds_running > PATIENCE)
        if live.runner.busy:
            live.stop()
            self.lab.wait_until(lambda: not live.runner.busy)
            self.lab.store.undo()

    def spot(self, widget=None):
        widget = widget or self.lab.canvas
        return QPoint(self.random.randrange(widget.width()), self.random.randrange(widget.height()))

    def drag(self, widget, start, modifiers=PLAIN):
        QTest.mousePress(widget, LEFT, modifiers, start)
        for _ in range(self.random.randint(1, 3)):
            QTest.mouseMove(widget, self.spot(widget) * 1.2 - QPoint(20, 20))
            QApplication.processEvents()
        QTest.mouseRelease(widget, LEFT, modifiers, start)

    def change_view(self):
        tabs = self.lab.window.tabs
        QTest.mouseClick(tabs, LEFT, PLAIN, tabs.tabRect(self.random.randrange(9)).center())
        QTest.mouseClick(self.random.choice(list(self.lab.window.page.switches.values())), LEFT)

    def drag_handle(self):
        if groups := [each for plot in self.lab.canvas.shown_plots() for each in plot.handles()]:
            handles = self.random.choice(groups)
            at = handles.position(self.random.randrange(handles.xs.size))
            if handles.plot.box.rect().contains(at):
                self.drag(self.lab.canvas.viewport(), (handles.plot.box.scenePos() + at).toPoint())

    def drag_anywhere(self):
        modifiers = self.random.choice([PLAIN, PLAIN, Qt.KeyboardModifier.ShiftModifier])
        self.drag(self.lab.canvas.viewport(), self.spot(), modifiers)

    def click(self):
        viewport, at = self.lab.canvas.viewport(), self.spot()
        QTest.mouseMove(viewport, at)
        QTest.mouseClick(viewport, self.random.choice([LEFT, LEFT, RIGHT]), PLAIN, at)
        while popup := QApplication.activePopupWidget():
            popup.close()

    def wheel(self):
        at, turn = QPointF(self.spot()), QPoint(0, self.random.choice([-6000, -120, 120, 6000]))
        phase, none = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
        event = QWheelEvent(at, at, QPoint(), turn, none, PLAIN, phase, False)
        QApplication.sendEvent(self.lab.canvas.viewport(), event)

    def press_key(self):
        self.lab.canvas.setFocus()
        for key in self.random.choices(KEYS, k=3):
            QTest.keyClick(self.lab.canvas, key)

    def use_control(self):
        sidebar = self.lab.window.page.sidebar
        if self.random.random() < 0.3:
            QTest.mouseClick(self.random.choice(list(sidebar.sections.values())).header, LEFT)
        shown = [c for each in sidebar.lists() for c in each.controls.values() if c.isVisible()]
        if not shown:
            return
        control = self.random.choice(shown)
        if isinstance(control, NumberControl) and self.random.random() < 0.7:
            self.drag(control.slider, self.spot(control.slider))
        elif isinstance(control, NumberControl | FormulaControl):
            line = getattr(control, "line", control.box)
            line.selectAll()
            texts = NUMBERS if line is control.box else FORMULAS
            QTest.keyClicks(line, f"{self.random.choice(texts)}\r")
        elif isinstance(control, ChoiceControl):
            for _ in range(self.random.randint(1, 3)):
                QTest.keyClick(control.box, self.random.choice([Key.Key_Down, Key.Key_Up]))
        else:
            QTest.keyClick(control.box, Key.Key_Space)

    def press_button(self):
        sidebar = self.lab.window.page.sidebar
        buttons = [each for each in sidebar.buttons.values() if each.isVisible()]
        QTest.mouseClick(self.random.choice([*buttons, sidebar.reset]), LEFT)

    def choose_example(self):
        items = self.lab.window.page.sidebar.examples.menu().actions()
        self.random.choice([item for item in items if item.text() and item.isEnabled()]).trigger()

    def play(self):
        if playback := self.lab.stage.playback:
            QTest.mouseClick(self.random.choice(list(playback.buttons.values())), LEFT)
            if self.random.random() < 0.3:
                self.drag(playback.slider, self.spot(playback.slider))

    def undo_or_redo(self):
        action = self.lab.window.menus.actions[self.random.choice(["Undo", "Undo", "Redo"])]
        for _ in range(self.random.randint(1, 4)):
            action.trigger()

    def delete_every_point(self):
        self.lab.store.edit({"points": lambda points: points.emptied()})

    def load_table(self):
        self.lab.store.transform(lambda _: self.random.choice(list(situations().values())))

    def use_menu(self):
        self.lab.window.menus.actions[self.random.choice(MENU_ITEMS)].trigger()

    def resize(self):
        self.lab.window.resize(self.random.randint(1024, 1400), self.random.randint(700, 900))

    def present(self):
        self.lab.window.menus.actions["Present"].trigger()
        self.wait()
        self.drag_handle()
        self.lab.window.lecture.presenter.close()

    def save_and_reload(self):
        document, view_id = self.lab.store.document, self.lab.window.view_id
        if len(document.experiment.points) < 10_000:
            save_document(self.file, document, view_id)
            assert load_document(self.file, settings_of) == (document, view_id)

    def look_closely(self):
        """The picture is of the current experiment: freshly computed, and freshly painted."""
        lab = self.lab
        if lab.stage.playback:
            lab.stage.playback.pause()
        self.wait()
        outcome = lab.stage.outcome
        if lab.window.live.runner.busy or outcome.problem:
            return
        lab.settle()
        forget()
        fresh = lab.stage.model.run(lab.experiment).result
        assert [each.text for each in fresh.readouts] == [
            each.text for each in lab.stage.footer.readouts
        ]
        assert lab.stale_pixels() < 30, lab.window.view_id

    def undo_everything(self):
        """Playheads make no undo steps, so they are the one thing that may be left."""
        lab = self.lab
        if lab.stage.playback:
            lab.stage.playback.pause()
        while lab.store.undo_depth:
            lab.store.undo()
        assert lab.experiment.model_copy(update={"views": {}}) == self.start.experiment
        assert all(set(chosen) <= {"step", "speed"} for chosen in lab.experiment.views.values())
        lab.store.start_afresh(self.start)
        lab.settle()
        gc.collect()
