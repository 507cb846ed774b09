"""Dragging λ and a point on large tables."""

import numpy as np

from linreg_gui.experiment.changes import changed
from linreg_gui.tabs.catalogue import view_ids
from tests.core.running import draw
from tests.tabs.situations import table

from .frames import drags_of, full_size_window, time_drag
from .timing import report


def _report_worst(title, timed, part, target):
    name = max(timed, key=lambda name: getattr(timed[name], part) / timed[name].Y)
    drag, seconds = timed[name], getattr(timed[name], part)
    report(
        f"{title}: {name}", drag.in_yardsticks(seconds), f"{target} Y", seconds <= target * drag.Y
    )


def main():
    lab = full_size_window()
    for count, moves in ((100_000, 10), (1_000_000, 2)):
        start = changed(table(*draw(np.random.default_rng(0), count)), {"penalty.kind": "ridge"})
        everything = {}
        for view_id in view_ids():
            lab.show(view_id)
            lab.load(start)
            lab.control("penalty.lam")
            timed = {
                f"{view_id}, {name}": time_drag(lab, *drag)
                for name, drag in drags_of(lab, lab.window.page.sidebar.lists(), moves)
                if name == "penalty.lam" or name.endswith(".points")
            }
            everything |= timed
            if count == 100_000:
                _report_worst(f"{count:,} points", timed, "frame", 3)
        _report_worst(f"{count:,} points, longest block", everything, "block", 2)
    lab.dispose()
