"""Every control and handle of every view, found automatically, in a 1920 × 1080 window."""

from statistics import median

import numpy as np

from linreg_gui.tabs.catalogue import view_ids
from tests.tabs.situations import running

from .frames import drags_of, full_size_window, time_drag, yardstick_as_drag
from .timing import report

# Views whose controls rerun a whole study, but for the cursors named here.
STUDIES = {
    "data.noise": (),
    "sgd.modes": (),
    "lasso.solvers": ("race.playhead",),
    "bias-variance.ensemble": ("penalty.lam", "fits.probe", "terms.lambda"),
    "bias-variance.complexity": ("few.size", "many.size"),
}
# In 3-D, or with an ensemble of curves.
HEAVY = ("geometry.projection", "data.noise", "bias-variance.", "bayes.")
# Other states than the one a view opens in, with their targets.
VARIANTS = (
    ("sgd.surface", "3-D", {"sgd.surface.solid": True}, None, 1.0),
    ("multi.inputs", "3-D", {"multi.inputs.solid": True}, None, 1.0),
    ("sgd.surface", "90,000 steps", {"sgd.surface.epochs": 3000}, "playhead", 0.5),
    ("sgd.surface", "90,000 steps", {"sgd.surface.epochs": 3000}, "sgd.surface.eta", 1.5),
    (
        "sgd.modes",
        "90,000 steps",
        {"sgd.modes.epochs": 3000, "sgd.modes.batch": 1},
        "playhead",
        0.5,
    ),
    (
        "sgd.modes",
        "90,000 steps",
        {"sgd.modes.epochs": 3000, "sgd.modes.batch": 1},
        "sgd.modes.eta",
        1.5,
    ),
    (
        "bias-variance.ensemble",
        "200 sets",
        {"bias-variance.ensemble.sets": 200},
        "basis.width",
        1.5,
    ),
)


def target_for(view_id, name):
    if view_id in STUDIES and name not in ("playhead", *STUDIES[view_id]):
        return 1.5
    return 1.0 if view_id.startswith(HEAVY) else 0.5


def measure(lab, title, drags, target_of):
    """Reports the drag that comes off worst against its target. Returns each, with its target."""
    timed = {name: (time_drag(lab, *drag), target_of(name)) for name, drag in drags}
    excess = {name: each.frame / each.Y / target for name, (each, target) in timed.items()}
    worst, met = max(excess, key=excess.get), sum(share <= 1 for share in excess.values())
    drag, target = timed[worst]
    what = f"{title}: {met} of {len(timed)} met; worst {worst}"
    report(what, drag.in_yardsticks(drag.frame), f"{target:g} Y", met == len(timed))
    return list(timed.values())


def summarise(results, controls):
    low, middle, high = np.percentile([1e3 * drag.Y for drag, _ in results], [5, 50, 95])
    print(f"     Y = {middle:.1f} ms, and from {low:.1f} to {high:.1f} ms nine times in ten")
    spread = f"{median(controls):.2f} Y, and {max(controls):.2f} Y at worst"
    print(f"     The yardstick itself, timed as a drag: {spread}")
    for target in sorted({target for _, target in results}):
        drags = [drag for drag, wanted in results if wanted == target]
        ratios = [drag.frame / drag.Y for drag in drags]
        met, fluid = sum(r <= target for r in ratios), sum(d.frame <= 1 / 60 for d in drags)
        what = f"all: {met} of {len(drags)} met, and {fluid} within 1/60 s; median and worst"
        report(
            what, f"{median(ratios):.2f} Y, {max(ratios):.2f} Y", f"{target:g} Y", met == len(drags)
        )


def opened(lab, view_id, changes):
    lab.load(running())
    lab.show(view_id)
    lab.set(changes)
    sidebar = lab.window.page.sidebar
    for section in sidebar.sections.values():
        section.header.setChecked(True)
    lab.settle()
    return sidebar.lists()


def main():
    lab, results, controls = full_size_window(), [], []
    for view_id in view_ids():
        drags = drags_of(lab, opened(lab, view_id, {}))
        controls.append(yardstick_as_drag())  # not sooner: a closing presenter would lengthen Y
        results += measure(
            lab, view_id, drags, lambda name, view_id=view_id: target_for(view_id, name)
        )
        presenter = lab.present((1920, 1080))
        drags = drags_of(lab, [presenter.slide.controls])
        results += measure(
            lab, "  presented", drags, lambda name, v=view_id: max(target_for(v, name), 1.0)
        )
        presenter.close()
    for view_id, state, changes, wanted, target in VARIANTS:
        drags = drags_of(lab, opened(lab, view_id, changes))
        chosen = (drag for drag in drags if wanted in (None, drag[0]))
        results += measure(lab, f"{view_id}, {state}", chosen, lambda _, target=target: target)
    summarise(results, controls)
    lab.dispose()
