"""Every control and handle of every view, found automatically, in a 1920 × 1080 window."""

import os

from linreg_gui.tabs.catalogue import view_ids
from tests.tabs.situations import running

from .frames import drags_of, full_size_window, time_drag, yardstick
from .timing import report

# Views whose controls rerun a whole study, but for the cursors named here.
STUDIES = {
    "data.noise": (),
    "sgd.modes": (),
    "lasso.solvers": (),
    "bias-variance.ensemble": ("penalty.lam",),
    "bias-variance.complexity": (),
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
    """Reports the drag that comes off worst against its target, and counts those that meet it."""
    Y = yardstick()
    ratios = {name: time_drag(lab, *drag)[0] / Y for name, drag in drags}
    met = [name for name, ratio in ratios.items() if ratio <= target_of(name)]
    worst = max(ratios, key=lambda name: ratios[name] / target_of(name))
    what = f"{title}: {len(met)} of {len(ratios)} met; worst {worst}"
    report(
        what,
        f"{1e3 * Y * ratios[worst]:.1f} ms, {ratios[worst]:.2f} Y",
        f"{target_of(worst):g} Y",
        len(met) == len(ratios),
    )
    if os.environ.get("BENCH_ALL"):
        print(
            "       ", ", ".join(f"{name} {1e3 * Y * ratio:.1f}" for name, ratio in ratios.items())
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
    yardstick()
    lab, only = full_size_window(), os.environ.get("BENCH_VIEW", "")
    for view_id in filter(lambda each: each.startswith(only), view_ids()):
        drags = drags_of(lab, opened(lab, view_id, {}))
        measure(lab, view_id, drags, lambda name, view_id=view_id: target_for(view_id, name))
        presenter = lab.present((1920, 1080))
        drags = drags_of(lab, [presenter.slide.controls])
        measure(lab, "  presented", drags, lambda name, v=view_id: max(target_for(v, name), 1.0))
        presenter.close()
    for view_id, state, changes, wanted, target in VARIANTS:
        if view_id.startswith(only):
            drags = drags_of(lab, opened(lab, view_id, changes))
            chosen = (drag for drag in drags if wanted in (None, drag[0]))
            measure(lab, f"{view_id}, {state}", chosen, lambda _, target=target: target)
    lab.dispose()
