import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg_gui.experiment.design import design_of
from linreg_gui.tabs.catalogue import edited
from linreg_gui.tabs.lasso.penalty.model import MODEL

from .situations import running


@pytest.fixture
def lab(lab):
    lab.show("lasso.penalty")
    return lab


def minimum(lab):
    return [lab.readout("w₀"), lab.readout("w₁")]


def test_a_corner_zeroes_a_weight_and_a_circle_does_not(lab):
    lab.example("Lasso: a corner")
    assert lab.readout("w₀") > 0 == lab.readout("w₁")
    lab.example("Ridge: no corners")
    H, a = lab.table("ΦᵀΦ"), lab.table("Weights", "unpenalised a")
    assert_allclose(minimum(lab), np.linalg.solve(H + 16 * np.eye(2), H @ a))


def test_orthonormal_columns_follow_the_shrinkage_function(lab):
    lab.example("Orthonormal: soft threshold")
    assert_allclose(minimum(lab), [0.6, 0])
    curve = lab.layer("shrinkage.shrunk")
    assert_allclose(curve.ys, np.sign(curve.xs) * np.maximum(np.abs(curve.xs) - 0.6, 0))
    lab.example("Orthonormal: a/(1 + λ)")
    assert_allclose(lab.layer("shrinkage.weights").ys, [0.6, 0.225])
    assert_allclose(curve.ys, curve.xs / 2)


def test_the_optimum_is_dragged_away_from_the_data_and_returned(lab):
    design = design_of(lab.experiment)
    lab.drag(lab.handle("plane.optimum"), lab.pixel("plane", -0.8, 0.5))
    assert_allclose(lab.table("Weights", "unpenalised a"), [-0.8, 0.5], atol=0.02)
    assert "by hand" in lab.notes
    lab.press("Return a to the data")
    assert_allclose(lab.table("Weights", "unpenalised a"), np.polyfit(design.x, design.t, 1)[::-1])


@pytest.mark.parametrize("q", [0.5, 0.8, 1, 1.5, 4])
@pytest.mark.parametrize("lam", [2, 30, 70])
def test_the_minimum_is_global_and_lies_on_both_contours(q, lam):
    a = np.array([1.2, 0.7])
    changes = {"penalty.lam": lam, "lasso.penalty.q": q, "lasso.penalty.optimum": tuple(a)}
    experiment = edited(running(), changes)
    result, Phi = MODEL.run(experiment).result, np.vander(design_of(experiment).x, 2, True)

    def error(w):
        return ((w - a) @ (Phi.T @ Phi) * (w - a)).sum(axis=-1) / 2

    def penalty(w):
        return lam / 2 * (np.abs(w) ** q).sum(axis=-1)

    grid, w = np.stack(np.meshgrid(*[np.arange(-30, 151) / 100] * 2), axis=-1), result.weights
    assert error(w) + penalty(w) <= (error(grid) + penalty(grid)).min() + 1e-9
    assert_allclose(penalty(np.stack(result.contour, axis=-1)), penalty(w))
    assert_allclose(error(np.stack(result.touching, axis=-1)), error(w))


def test_a_penalty_that_would_overflow_is_refused():
    changes = {"lasso.penalty.q": 4, "lasso.penalty.optimum": (1e90, 0)}
    assert "too large" in MODEL.run(edited(running(), changes)).problem


def test_the_opening_picture_shows_the_minima_for_other_strengths(lab):
    others, contacts = lab.table("Other λ"), lab.layer("plane.contacts")
    assert (np.diff(np.abs(others[:, 1:]).sum(axis=1)) < 0).all()
    assert_allclose(contacts.xs, 0)
    assert_allclose(contacts.ys, [2 / 3, 1 / 3], atol=0.05)
    for lam, *weights in others[::5]:
        lab.set({"penalty.lam": lam})
        assert_allclose(minimum(lab), weights)
