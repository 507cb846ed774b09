"""Dragging λ and a point on large tables."""

import numpy as np

from linreg_gui.experiment.changes import changed
from linreg_gui.tabs.catalogue import view_ids
from tests.core.running import draw
from tests.tabs.situations import table

from .frames import drags_of, full_size_window, time_drag, yardstick
from .timing import report


def main():
    Y, lab = yardstick(), full_size_window()
    for count, moves in ((100_000, 10), (1_000_000, 2)):
        start = changed(table(*draw(np.random.default_rng(0), count)), {"penalty.kind": "ridge"})
        blocks = {}
        for view_id in view_ids():
            lab.show(view_id)
            lab.load(start)
            lab.control("penalty.lam")
            times = {}
            for name, drag in drags_of(lab, lab.window.page.sidebar.lists(), moves):
                if name == "penalty.lam" or name.endswith(".points"):
                    times[name], blocks[f"{view_id}, {name}"] = time_drag(lab, *drag)
            if count == 100_000:
                worst = max(times, key=times.get)
                figure = f"{1e3 * times[worst]:.0f} ms, {times[worst] / Y:.2f} Y"
                report(
                    f"{count:,} points, {view_id}: {worst}", figure, "3 Y", times[worst] <= 3 * Y
                )
        worst = max(blocks, key=blocks.get)
        figure = f"{1e3 * blocks[worst]:.0f} ms, {blocks[worst] / Y:.2f} Y"
        report(f"{count:,} points, longest block: {worst}", figure, "2 Y", blocks[worst] <= 2 * Y)
    lab.dispose()
