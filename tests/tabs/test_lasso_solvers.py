import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg_gui.experiment.design import design_of


@pytest.fixture
def lab(lab):
    lab.show("lasso.solvers")
    return lab


def test_ista_takes_longer_as_the_penalty_weakens(lab):
    lab.example("21 bumps: ISTA's steps")
    assert lab.readout("ISTA steps") == 36_944
    steps, converged = lab.table("ISTA by λ").tolist()
    assert steps == [50_000, 50_000, 36_944, 6_363, 3_149]
    assert converged == [0, 0, 1, 1, 1]


def test_coordinate_descent_finishes_where_ista_gives_up(lab):
    lab.example("Coordinate descent against ISTA")
    assert lab.readout("ISTA steps") == "over 50,000"
    assert lab.readout("Coordinate sweeps") < 5000
    assert lab.readout("Non-zero") == "10 of 22"
    weights = lab.table("Weights", "Coordinate")
    assert_allclose(weights, lab.table("Weights", "exact"), atol=1e-6)
    bars, on = lab.layer("conditions.correlations").ys, weights != 0
    assert_allclose(bars[on], np.sign(weights[on]), atol=1e-6)
    assert (np.abs(bars[~on]) < 1).all()


def test_the_cursor_scrubs_to_a_step_of_plain_ista(lab):
    lab.drag(lab.handle("race.playhead"), lab.pixel("race", 20, 1))
    step, design = lab.settings.step, design_of(lab.experiment)
    assert 18 <= step <= 22
    Phi, t, w = design.Phi, design.t, np.zeros(8)
    eta = 1 / np.linalg.norm(Phi, 2) ** 2
    for _ in range(step):
        w = w + eta * Phi.T @ (t - Phi @ w)
        w = np.sign(w) * np.maximum(np.abs(w) - eta * 0.05, 0)
    assert_allclose(lab.layer("weights.bars").ys, w, atol=1e-12)
    assert_allclose(lab.table("Φᵀ(t − Φw)", "ISTA"), Phi.T @ (t - Phi @ w), atol=1e-12)

    def objective(w):
        return ((t - Phi @ w) ** 2).sum() / 2 + 0.05 * np.abs(w).sum()

    exact = lab.table("Weights", "exact")
    assert lab.layer("race.ista").ys[-1] == pytest.approx(objective(w) - objective(exact))
    lab.set({"lasso.solvers.measure": "distance"})
    assert lab.layer("race.ista").ys[-1] == pytest.approx(np.linalg.norm(w - exact))


def test_without_an_exact_answer_the_race_is_by_violation(lab):
    lab.set(
        {"basis.size": 21, "basis.width": 0.15, "penalty.lam": 1e-12, "lasso.solvers.max_steps": 50}
    )
    assert "no exact answer" in lab.notes
    assert not lab.layer("weights.exact").xs.size
    assert lab.layer("race.ista").ys[-1] == pytest.approx(lab.readout("Worst violation"))
