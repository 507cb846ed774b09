"""Start-up, memory and idling, each in a process of its own."""

import compileall
import subprocess
import sys

from .timing import median_seconds, report

EMPTY_PLOT = """
import os, pyqtgraph, scipy.linalg
app = pyqtgraph.mkQApp()
plot = pyqtgraph.PlotWidget()
plot.resize(1440, 900)
plot.show()
app.processEvents()
os._exit(0)
"""
FIRST_PLOT = """
import os
from linreg_gui.shell import launcher
from linreg_gui.plots.lines import Curve
Curve.draw = lambda *_: os._exit(0)
launcher.main()
"""
VISIT = """
import os, time
from linreg_gui.tabs.catalogue import view_ids
from tests.bench.frames import full_size_window
from tests.bench.memory import resident_megabytes
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
lab = full_size_window()
for view_id in view_ids():
    lab.show(view_id)
    lab.settle()
for seconds in (2, 5):
    start = time.process_time()
    QTimer.singleShot(1000 * seconds, QApplication.exit)
    QApplication.exec()
print(resident_megabytes(), (time.process_time() - start) / seconds, flush=True)
os._exit(0)
"""


def python(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout


def main():
    for package in ("core", "linreg_gui"):  # as installing does, and has done for the peer
        compileall.compile_dir(package, quiet=1)
    ours, peer = median_seconds(lambda: python(FIRST_PLOT), lambda: python(EMPTY_PLOT), budget=8)
    figure = f"{ours:.2f} s, {ours / peer:.2f}×"
    report("start to the first plot / an empty pyqtgraph plot", figure, "1.5×", ours <= 1.5 * peer)
    megabytes, idle = map(float, python(VISIT).split())
    report("memory after visiting every view", f"{megabytes:.0f} MB", "350 MB", megabytes <= 350)
    report("processor when idle", f"{idle:.2%}", "1%", idle < 0.01)
