import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg_gui.experiment.changes import changed
from linreg_gui.experiment.design import design_of
from linreg_gui.tabs.lasso.path.model import MODEL

from .situations import running, table

RIDGE = [
    [4.953, 2.021, 1.346, 1.179, 0.898, 0.397],
    [0.1549, 0.1562, 0.1579, 0.1652, 0.2280, 0.4697],
    [0.0772, 0.0599, 0.0550, 0.0869, 0.2250, 0.5187],
]


@pytest.fixture
def lab(lab):
    lab.show("lasso.path")
    return lab


def test_ridge_on_the_running_example(lab):
    lab.example("Ridge on seven bumps")
    found = lab.table("Ridge by ln λ")
    assert_allclose(found[1], RIDGE[0], atol=5e-4)
    assert_allclose(found[2:], RIDGE[1:], atol=5e-5)
    Phi = design_of(lab.experiment).Phi
    for column, lam in ((2, math.exp(-3)), (0, 0.0)):
        lab.set({"penalty.lam": lam})
        shown = [lab.readout(name) for name in ("Size ‖w‖", "Training RMS", "RMS against h")]
        assert_allclose(shown, found[1:, column])
        condition = np.linalg.cond(lam * np.eye(8) + Phi.T @ Phi)
        assert lab.readout("cond(λI + ΦᵀΦ)") == pytest.approx(condition)


def test_the_lasso_on_21_bumps(lab):
    lab.example("Lasso on 21 bumps")
    found = lab.table("Lasso by λ")
    assert found[0].tolist() == [12, 10, 8, 5, 5]
    assert_allclose(found[2], [0.1463, 0.1555, 0.1634, 0.2464, 0.4886], atol=5e-5)
    assert lab.table("Knots", "λ")[0] == pytest.approx(15.2388, abs=5e-5)
    assert lab.readout("Non-zero") == "8 of 22"
    assert (len(lab.layer("basis.on").ys), len(lab.layer("basis.off").ys)) == (8, 14)


def test_no_fit_is_shown_where_rounding_hides_the_path(lab):
    lab.example("Lasso on 21 bumps")
    lab.type("penalty.lam", "1e-12")
    assert "rounding hides" in lab.notes
    assert not lab.layer("data.fit").xs.size
    assert math.isnan(lab.readout("Training RMS"))


def test_diabetes_variables_enter_in_the_published_order(lab):
    lab.example("Diabetes: the order of entry")
    assert lab.table("Order of entry", "j").tolist() == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, 7, 7]
    assert lab.result.tables["Order of entry"].rows[-2:] == ["HDL leaves", "HDL returns"]
    assert lab.layer("lasso.names").texts == list(lab.experiment.points.input_names)


def test_one_cursor_moves_both_paths_which_are_not_recomputed(lab):
    paths = lab.result.paths
    lab.drag(lab.handle("lasso.cursor"), lab.pixel("lasso", 3, 0))
    assert lab.experiment.penalty.lam == pytest.approx(3, rel=0.05)
    assert lab.handle("ridge.cursor").x() == lab.handle("lasso.cursor").x()
    lab.drag(lab.handle("ridge.cursor"), lab.pixel("ridge", 0, 0))
    assert lab.experiment.penalty.lam == 0
    assert_allclose(lab.table("Weights")[:2].T, [[-2.4485, 2.1452]] * 2, atol=5e-5)
    assert lab.result.paths is paths


def test_an_identity_design_is_soft_thresholded(lab):
    lab.example("Φ = I: soft thresholding")
    assert_allclose(lab.table("Weights", "lasso"), [1.5, 1.5, 0.5])
    assert_allclose(lab.table("Knots")[[0, -1]], [[4, 0, 0, 0], [0, 2, 2, 1]], atol=1e-12)


@pytest.mark.parametrize(
    "changes",
    [
        {"generator.function": "cos(4x)", "generator.placement": "even", "generator.sigma": 0},
        {"basis.size": 4, "basis.centres": (-0.5, 0.5, 0.5, 0.9)},
        {"basis.size": 3, "basis.centres": (-0.5, 0.5, 90)},
        {"basis.size": 21, "generator.count": 8},
        {"basis.size": 15, "basis.width": 1.5},
    ],
    ids=["ties", "twins", "a zero column", "more weights than points", "broad bumps"],
)
def test_the_drawn_path_is_optimal(changes):
    experiment = running(changes)
    design, paths = design_of(experiment), MODEL.run(experiment).result.paths
    knots, curves = paths.lasso.lambdas, paths.curves["lasso"]
    assert (np.diff(knots) < 0).all() and curves.lambdas[0] <= 1e-4 * knots[0]
    weights = np.nan_to_num(curves.weights)
    pulls = design.Phi.T @ (design.t[:, None] - design.Phi @ weights)
    half = curves.lambdas / 2
    wanted = np.where(weights == 0, np.clip(pulls, -half, half), half * np.sign(weights))
    assert_allclose(pulls, wanted, rtol=0, atol=1e-9 * knots[0])


def test_a_free_bias_carries_an_offset_exactly():
    x = np.arange(30.0)
    low, high = (
        MODEL.run(changed(table(x, np.sin(x / 4) + offset), {"penalty.lam": 0.5})).result
        for offset in (0, 1000)
    )
    assert_allclose(high.picture.curve - low.picture.curve, 1000, rtol=1e-12)
    assert_allclose(high.rival_curve - low.rival_curve, 1000, rtol=1e-12)
