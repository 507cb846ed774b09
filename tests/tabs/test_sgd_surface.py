import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.core.running import LINE, T
from tests.driver import LEFT

from .situations import table


@pytest.fixture
def lab(lab):
    lab.show("sgd.surface")
    return lab


def rounded(values, digits):
    return [float(f"{value:.{digits}g}") for value in values]


def test_the_valley_of_the_running_example(lab):
    assert lab.readout("Optimum w*") == "0.0531, 1.0059"
    assert lab.table("Hessian", "eigenvalue") == pytest.approx([9.0605, 31.7138], abs=5e-5)
    assert lab.readout("Batch limit 2/λₘₐₓ") == pytest.approx(0.0631, abs=5e-5)
    ring = np.column_stack([lab.layer("plane.contours").xs[3], lab.layer("plane.contours").ys[3]])
    assert np.ptp(((ring @ LINE.T - T) ** 2).sum(axis=1)) < 1e-9


def test_distances_by_epoch(lab):
    for example, distances in {
        "Batch: η = 1/λₘₐₓ, 200 steps": [0.68, 0.033, 4.7e-8],
        "One point: η = 0.1": [0.33, 0.12, 0.019, 0.076],
        "One point: η decays": [0.13, 0.083, 0.0032, 0.00089],
        "One point: η = 1.2": [0.74, 0.38, 0.54, 0.13],
    }.items():
        lab.example(example)
        shown = lab.table("Each epoch", "distance")[[1, 10, 50, 200]]
        assert rounded(shown, 2)[: len(distances)] == distances


def test_batch_descent_on_both_sides_of_its_limit(lab):
    shown = []
    for factor, steps in ((0.05, 20), (0.5, 20), (1, 200), (1.9, 20), (2.05, 100)):
        lab.example(f"Batch: η = {factor}/λₘₐₓ, {steps} steps")
        shown.append(lab.table("Each epoch", "distance")[20])
    assert rounded(shown, 3) == [0.724, 0.0437, 0.00114, 0.0398, 0.870]
    assert lab.readout("Distance ‖w − w*‖") == pytest.approx(43.1, abs=0.05)


@pytest.mark.parametrize("lam", [0, 10])
def test_a_run_that_blows_up_stops_and_gives_the_limit(lab, lam):
    lab.example("Divergence")
    lab.set({"sgd.surface.weight_decay": True, "penalty.lam": lam})
    assert np.isfinite(lab.table("Each update")).all()
    assert "diverged" in lab.notes
    assert f"{2 / (31.7138 + lam):.4f}" in lab.notes


def test_weights_are_reported_in_the_units_of_a_table(lab):
    lab.load(table([10, 20, 30], [25, 45, 65]))
    lab.type("sgd.surface.epochs", "500")
    assert lab.table("Weights", "w in the table's units") == pytest.approx([5, 2])


def test_the_start_is_dragged(lab):
    lab.drag(lab.handle("plane.start"), lab.pixel("plane", 0.5, 1.5))
    assert lab.table("Each update")[0, 1:] == pytest.approx([0.5, 1.5], abs=0.01)


def test_playback_animates_without_undo_steps(lab):
    buttons = lab.stage.playback.buttons
    for name in ("To the start", "Step forward", "Step forward", "Step back"):
        QTest.mouseClick(buttons[name], LEFT)
        lab.settle()
    first = np.random.default_rng(0).permutation(30)[0]
    assert lab.layer("plane.head").xs == pytest.approx([0, lab.settings.eta * T[first]])
    assert lab.layer("data.batch").ys.tolist() == [T[first]]
    QTest.mouseClick(buttons["Play"], LEFT)
    lab.wait_until(lambda: lab.layer("plane.trail").xs.size > 3)
    QTest.mouseClick(buttons["Play"], LEFT)
    assert not lab.stage.playback.playing
    assert lab.store.undo_depth == 0


def test_up_to_four_runs_are_kept_and_race_on_the_chosen_clock(lab):
    for batch in (1, 2, 3, 5, 30):
        lab.type("sgd.surface.batch", str(batch))
        lab.press("Keep run")
    assert [run.batch for run in lab.settings.kept] == [2, 3, 5, 30]
    lab.set({"sgd.surface.clock": "gradients", "sgd.surface.step": 2})
    assert [lab.layer(f"progress.kept{i}").xs[-1] for i in (1, 2, 3, 4)] == [60] * 4


def test_the_bowl_turns(lab):
    lab.example("The bowl in 3-D")
    before, middle = lab.settings.yaw, lab.pixel("bowl", 0, 0)
    lab.drag(middle, middle + QPoint(50, 0))
    assert lab.settings.yaw == pytest.approx(before + 20, abs=0.2)


def test_the_start_is_dragged_along_the_floor_of_the_bowl(lab):
    lab.show("sgd.surface")
    lab.example("The bowl in 3-D")
    end = lab.handle("bowl.start") + QPoint(50, 15)
    lab.drag(lab.handle("bowl.start"), end, release=False)
    assert (lab.handle("bowl.start") - end).manhattanLength() <= 2
    lab.drag(end, end)
    w0, w1 = lab.table("Each update")[0, 1:]
    assert w0 > 0.05
    assert 0 < w1 < 1
