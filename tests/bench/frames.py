"""Times a drag from each input event to the painted, up-to-date picture."""

import time
from functools import cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from linreg_gui.shell.application import application
from linreg_gui.shell.window import Window
from linreg_gui.theme import Theme
from tests.driver import LEFT, PLAIN, Driver

from .timing import median_seconds, seconds

MOVES = 40


class Timed(NamedTuple):
    """In seconds: a drag's 95th percentile, its longest block, and the yardstick beside it."""

    frame: float
    block: float
    Y: float

    def in_yardsticks(self, duration):
        return f"{1e3 * duration:.1f} ms, {duration / self.Y:.2f} Y"


@cache
def _matplotlib_redraw():
    from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
    from matplotlib.figure import Figure

    application()
    canvas = FigureCanvasQTAgg(Figure())
    canvas.resize(1500, 950)
    canvas.show()
    axes, x, rng = canvas.figure.subplots(), np.linspace(-1, 1, 300), np.random.default_rng(0)
    (curve,) = axes.plot(x, np.sin(3 * x))
    axes.plot(*rng.uniform(-1, 1, (2, 30)), "o")

    def redraw():
        curve.set_ydata(np.sin(3 * x + rng.random()))
        canvas.draw()
        QApplication.processEvents()

    median_seconds(redraw)  # warms up
    return redraw


def yardstick():
    """Y: matplotlib's Qt canvas redrawing one 300-point curve and 30 markers at 1500 × 950.

    Taken afresh beside each measurement, because a shared machine's speed drifts.
    """
    return median_seconds(_matplotlib_redraw(), budget=0.12)[0]


def yardstick_as_drag():
    """Matplotlib's redraw, judged as a drag of the same length is. A steady machine gives 1."""
    Y, frames = yardstick(), [seconds(_matplotlib_redraw()) for _ in range(MOVES // 2)]
    return float(np.percentile(frames, 95)) / Y


def full_size_window():
    application()
    lab = Driver(Window(Theme()))
    lab.window.resize(1920, 1080)
    lab.window.show()
    lab.settle()
    return lab


def until_painted(lab, event):
    """The seconds until the picture is up to date, and the longest block of the window's thread."""
    start = time.perf_counter()
    event()
    longest = time.perf_counter() - start
    while True:
        busy, before = lab.window.live.runner.busy, time.thread_time()
        flags = QEventLoop.ProcessEventsFlag
        QApplication.processEvents(flags.WaitForMoreEvents if busy else flags.AllEvents)
        longest = max(longest, time.thread_time() - before)
        if not busy:
            return time.perf_counter() - start, longest


def time_drag(lab, widget, start, path):
    """Counts the moves that changed something."""
    before, frames, Y = lab.experiment, [], yardstick()
    QTest.mousePress(widget, LEFT, PLAIN, start)
    lab.settle()
    for at in path:
        earlier = lab.experiment
        frame = until_painted(lab, lambda at=at: QTest.mouseMove(widget, at))
        if lab.experiment is not earlier:
            frames.append(frame)
    QTest.mouseRelease(widget, LEFT, PLAIN, path[-1])
    lab.load(before)
    totals, blocks = np.transpose(frames or [(0, 0)])
    return Timed(float(np.percentile(totals, 95)), float(blocks.max()), Y)


def _wobble(moves):
    return np.sin(np.linspace(0, 2 * np.pi, moves + 1)[1:] * 0.97)


def slider_drag(slider, reach=0.1, moves=MOVES):
    """To and fro around the slider's value."""
    middle = min(max(slider.share, reach), 1 - reach)
    shares = (slider.share, *(middle + reach * _wobble(moves)))
    start, *path = (QPoint(round(slider.x_of(share)), 10) for share in shares)
    return slider, start, path


def canvas_drag(lab, start, moves=MOVES):
    path = [start + QPoint(round(60 * by), round(40 * by)) for by in _wobble(moves)]
    return lab.canvas.viewport(), start, path


def drags_of(lab, control_lists, moves=MOVES):
    """Every slider, handle, playhead and turnable plot in sight, by name."""
    for controls in control_lists:
        for path, control in controls.controls.items():
            if control.isVisible() and hasattr(control, "slider"):
                yield path, slider_drag(control.slider, moves=moves)
    for plot in lab.canvas.shown_plots():
        for handles in plot.handles():
            name = f"{plot.name}.{handles.name}"
            yield name, canvas_drag(lab, lab.handle(name, handles.xs.size // 2), moves)
        if hasattr(plot, "camera"):
            corner = plot.box.scenePos().toPoint() + QPoint(70, 50)
            yield f"{plot.name}, turning", canvas_drag(lab, corner, moves)
    if lab.stage.playback and lab.stage.playback.isVisible():
        yield "playhead", slider_drag(lab.stage.playback.slider, 0.5, moves)
