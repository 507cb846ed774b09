import numpy as np
import pytest
from scipy.stats import norm

from linreg_gui.experiment.design import design_of
from linreg_gui.experiment.fit import fit_of
from linreg_gui.tabs.geometry.solvers.contest import SOLVERS

from ..core.exact import assert_close, exact_ridge
from ..core.running import T
from .situations import running


@pytest.fixture
def lab(lab):
    lab.show("geometry.solvers")
    return lab


def digits(lab):
    return dict(zip(SOLVERS, lab.table("Correct digits", "digits"), strict=True))


def test_the_running_example(lab):
    lab.example("Seven bumps, no twin")
    weights = [-2.4485, 2.1452, 0.6118, 0.7357, 1.3243, 1.8126, 1.9978, 1.9962]
    for solver in ("exact", *SOLVERS[:3]):
        assert lab.table("Weights", solver) == pytest.approx(weights, abs=5e-5)
    assert lab.table("Weights", "exact").tolist() == fit_of(lab.experiment).weights.tolist()
    assert round(lab.readout("cond(Φ)")) == 205
    assert f"{lab.readout('cond(ΦᵀΦ)'):.1e}" == "4.2e+04"
    assert lab.table("Exact fit", "value") == pytest.approx([0.3599, 0.0240, 13.3823], abs=5e-5)


def test_an_identical_twin(lab):
    lab.example("An identical twin")
    assert (lab.readout("Rank"), lab.readout("cond(Φ)")) == ("8 of 9", np.inf)
    assert lab.table("Weights", "SVD")[[3, 8]] == pytest.approx([0.3678] * 2, abs=5e-5)
    assert lab.table("Weights", "tiny ridge")[[3, 8]] == pytest.approx([0.3672] * 2, abs=5e-5)
    assert digits(lab)["SVD"] > 11
    assert ("Cholesky" in lab.notes) == (digits(lab)["Cholesky"] < 1)


@pytest.mark.parametrize("gap", [1, 1e-4, 1e-8, 1e-12])
def test_the_judge_has_all_the_digits_that_it_counts(lab, gap):
    lab.set({"geometry.solvers.gap": gap})
    assert_close(lab.table("Weights", "exact"), exact_ridge(lab.table("Φ"), T), 1e-13)


def test_dragging_the_gap_shut_costs_cholesky_every_digit(lab):
    lab.drag(lab.handle("sweep.gap"), lab.pixel("sweep", 1e-9, 5))
    assert lab.settings.gap == pytest.approx(1e-9, rel=0.1)
    assert digits(lab)["Cholesky"] < 1 < 4 < digits(lab)["QR"]
    assert "Cholesky" in lab.notes
    singular_values = np.linalg.svd(lab.table("Φ"), compute_uv=False)
    assert lab.table("Singular values", "Φ") == pytest.approx(singular_values, rel=1e-4, abs=0)


def test_many_points_are_all_solved_and_only_the_curves_take_fewer(lab):
    lab.load(running({"generator.count": 3000, "penalty.kind": "ridge"}))
    assert len(lab.table("Φ")) == 3000
    assert "2,500 of the points" in lab.notes and "ridge penalty is left out" in lab.notes


def test_a_weighted_log_likelihood_is_the_density_of_the_targets(lab):
    lab.show("geometry.solvers")
    lab.set({"geometry.solvers.twin": False, "generator.noise": "varying", "basis.weighted": True})
    design, (_, variance, found) = design_of(lab.experiment), lab.table("Exact fit", "value")
    y, sigmas = design.rows @ lab.table("Weights", "exact"), variance**0.5 / design.row_weights
    assert found == pytest.approx(norm.logpdf(design.targets, y, sigmas).sum())
