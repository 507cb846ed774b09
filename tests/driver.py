"""Drives the real window with real mouse and key events, and reads what it shows."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPoint, QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier


def array_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return pixels[..., :3].astype(int)


class Driver:
    def __init__(self, window):
        self.window, self.store = window, window.store

    @property
    def experiment(self):
        return self.store.experiment

    @property
    def stage(self):
        return self.window.live.stage

    @property
    def canvas(self):
        return self.stage.canvas

    @property
    def result(self):
        assert not self.stage.outcome.problem, self.stage.outcome.problem
        return self.stage.outcome.result

    @property
    def settings(self):
        return self.stage.outcome.settings

    @property
    def notes(self):
        return " ".join(self.stage.footer.notes)

    def dispose(self):
        if self.window.lecture.presenter:
            self.window.lecture.presenter.close()
        self.window.shut_down()
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait_until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "the window did not get there in time"
            time.sleep(0.0003)
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)

    def settle(self):
        """Waits until the picture is of the current experiment, and painted."""
        self.wait_until(lambda: not self.window.live.runner.busy)
        QApplication.processEvents()
        assert self.stage.outcome.experiment == self.experiment

    def show(self, view_id):
        self.window.show_view(view_id)
        self.settle()

    def set(self, changes):
        assert self.store.edit(changes) is None
        self.settle()

    def load(self, experiment):
        self.store.transform(lambda _: experiment)
        self.settle()

    def example(self, name):
        (item,) = [
            action
            for action in self.window.page.sidebar.examples.menu().actions()
            if action.text().replace("&&", "&") == name
        ]
        item.trigger()
        self.settle()

    def readout(self, label):
        return {readout.label: readout.value for readout in self.stage.footer.readouts}[label]

    def table(self, name, column=None):
        table = self.result.tables[name]
        return (
            table.values if column is None else table.values[:, list(table.columns).index(column)]
        )

    def layer(self, name):
        plot, layer = name.split(".")
        return self.canvas.plots[plot].layers[layer]

    def stale_pixels(self):
        """How many pixels of the plots would clearly change if all were painted afresh."""
        window = self.window
        area = (*self.canvas.mapTo(window, QPoint()).toTuple(), *self.canvas.size().toTuple())
        if QApplication.platformName() != "offscreen" or window.progress.isVisible():
            return 0
        on_screen = window.screen().grabWindow(window.winId(), *area)
        if on_screen.size() != self.canvas.size():
            return 0
        afresh = window.grab().copy(*area)
        difference = np.abs(array_of(on_screen.toImage()) - array_of(afresh.toImage()))
        return (difference.max(axis=2) > 60).sum()

    def pixel(self, plot, x, y):
        """Where a position in the data's units lies on the canvas."""
        plot = self.canvas.plots[plot]
        return (plot.box.scenePos() + QPointF(*map(float, plot.to_pixels(x, y)))).toPoint()

    def handle(self, name, index=0):
        handles = self.layer(name)
        return (handles.plot.box.scenePos() + handles.position(index)).toPoint()

    def click(self, at, button=LEFT):
        QTest.mouseClick(self.canvas.viewport(), button, PLAIN, at)
        self.settle()

    def hover(self, at):
        QTest.mouseMove(self.canvas.viewport(), at)
        self.settle()

    def drag(self, start, end, widget=None, steps=3, release=True):
        widget = widget or self.canvas.viewport()
        QTest.mousePress(widget, LEFT, PLAIN, start)
        for share in np.linspace(0, 1, steps + 1)[1:]:
            QTest.mouseMove(widget, start + (end - start) * float(share))
            self.settle()
        if release:
            QTest.mouseRelease(widget, LEFT, PLAIN, end)
            self.settle()

    def control(self, path):
        sidebar = self.window.page.sidebar
        for section in (None, *sidebar.sections.values()):
            if section is not None and not section.header.isChecked():
                QTest.mouseClick(section.header, LEFT)
                QApplication.processEvents()
            for controls in sidebar.lists():
                if path in controls.controls:
                    return controls.controls[path]
        raise KeyError(path)

    def slide(self, path, share, release=True):
        slider = self.control(path).slider
        start, end = (QPoint(round(slider.x_of(at)), 10) for at in (slider.share, share))
        self.drag(start, end, slider, release=release)

    def type(self, path, text):
        control = self.control(path)
        line = getattr(control, "line", control.box)
        line.selectAll()
        QTest.keyClicks(line, text)
        QTest.keyClick(line, Qt.Key.Key_Return)
        self.settle()

    def press(self, label):
        """Clicks the sidebar's button with this label."""
        buttons = self.window.page.sidebar.buttons
        (button,) = [widget for action, widget in buttons.items() if action.label == label]
        QTest.mouseClick(button, LEFT)
        self.settle()

    def key(self, key, modifiers=PLAIN, widget=None):
        QTest.keyClick(widget or self.canvas, key, modifiers)
        self.settle()

    def present(self, size=(1024, 768)):
        """Presses F5. The test platform's one screen is small, so the slide is given a size."""
        self.activate(self.window)
        self.key(Qt.Key.Key_F5)
        presenter = self.window.lecture.presenter
        presenter.showNormal()
        presenter.resize(*size)
        self.activate(presenter)
        self.settle()
        return presenter

    def activate(self, window):
        window.activateWindow()
        self.wait_until(window.isActiveWindow)

    def clicker(self, key):
        self.key(key, widget=QApplication.focusWidget() or self.window.lecture.presenter)

    def undo(self):
        self.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)

    def redo(self):
        self.key(Qt.Key.Key_Y, Qt.KeyboardModifier.ControlModifier)
