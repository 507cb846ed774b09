import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from linreg_gui.experiment.design import design_of
from linreg_gui.tabs.selection import validation

from .situations import running, table

STANDARDISED = {"basis.standardised": True, "penalty.bias": False, "penalty.lam": 1}


@pytest.fixture
def lab(lab):
    lab.show("selection.lambda")
    return lab


def scores_at(lab, log_lam):
    scores = lab.result.tables["Scores"]
    (row,) = scores.values[scores.values[:, 0] == log_lam]
    return dict(zip(scores.columns, row, strict=True))


def standardised_ridge_errors(split):
    design = design_of(running())
    model = make_pipeline(StandardScaler(), Ridge(alpha=1))
    return (cross_val_predict(model, design.rows[:, 1:], design.t, cv=split) - design.t) ** 2


def test_leave_one_out_on_the_running_example(lab):
    for size, error in {6: 0.05081, 3: 0.04499, 1: 0.04241}.items():
        lab.example(f"Leave-one-out at ln λ = −{size}")
        assert lab.readout("Leave-one-out") == pytest.approx(error, abs=5e-6)
        assert scores_at(lab, -size)["leave-one-out"] == pytest.approx(error, abs=5e-6)


def test_the_evidence_peak_by_button_and_by_example(lab):
    for reach_it in (
        lambda: lab.press("Maximise evidence"),
        lambda: lab.example("The evidence peak"),
    ):
        reach_it()
        prior = lab.experiment.prior
        assert (prior.alpha, prior.beta) == pytest.approx((3.6545, 31.5116), abs=5e-5)
        assert lab.readout("Log evidence") == pytest.approx(-1.9301, abs=5e-5)
        assert lab.readout("Effective parameters") == pytest.approx(6.047, abs=5e-4)
    lab.set({"notation": "precision"})
    assert lab.readout("Peak α, β") == "3.6545, 31.5116"


def test_training_error_true_error_and_evidence(lab):
    design, scores = design_of(lab.experiment), scores_at(lab, -3)
    assert scores["training"] ** 0.5 == pytest.approx(0.1579, abs=5e-5)
    assert scores["true"] == pytest.approx(0.0550**2 + 0.04, abs=4e-4)
    covariance = (design.Phi @ design.Phi.T * np.exp(3) + np.eye(30)) / 25
    marginal = stats.multivariate_normal(cov=covariance).logpdf(design.t)
    assert scores["evidence"] == pytest.approx(marginal)
    assert lab.result.choices["training"][0] == lab.result.log_lams[0]
    assert lab.result.choices["evidence"][1] == lab.table("Scores", "evidence").max()


def test_no_fold_learns_its_standardisation_from_held_out_points(lab):
    lab.load(running(STANDARDISED))
    lab.set({"selection.lambda.step": 2})
    folds, scores = lab.table("Folds", "fold"), scores_at(lab, 0)
    errors = standardised_ridge_errors(PredefinedSplit(folds))
    assert scores["k-fold"] == pytest.approx(errors.mean())
    assert scores["hold-out"] == pytest.approx(errors[folds == 2].mean())
    assert scores["leave-one-out"] == pytest.approx(standardised_ridge_errors(LeaveOneOut()).mean())

    refit, row = lab.layer("data.fold_fit").ys, int(np.argmax(folds == 2))
    lab.drag(lab.handle("data.points", row), lab.pixel("data", -0.3, 1))
    assert lab.experiment.points.targets[row, 0] == pytest.approx(1, abs=0.02)
    assert lab.layer("data.fold_fit").ys == pytest.approx(refit)


def test_with_many_points_a_sample_is_left_out_and_all_the_rest_train(lab, monkeypatch):
    monkeypatch.setattr(validation, "MOST_REFITS", 12)
    lab.load(running(STANDARDISED))
    sample = np.random.default_rng(0).permutation(30) < 12
    errors = standardised_ridge_errors(LeaveOneOut())
    assert lab.readout("Leave-one-out") == pytest.approx(errors[sample].mean())
    assert "12 of the 30" in lab.notes


def test_every_curve_moves_while_a_point_is_held_and_the_cursor_sets_lambda(lab):
    lab.click(lab.pixel("errors", -5, 0.07))
    assert np.log(lab.experiment.penalty.lam) == pytest.approx(-5, abs=0.06)
    before = lab.table("Scores")
    lab.drag(lab.handle("data.points"), lab.pixel("data", 0.2, -1), release=False)
    assert (lab.table("Scores") != before)[:, 1:].all()


@pytest.mark.parametrize("slope", [0, 2])
def test_constant_or_noise_free_targets_give_finite_values_and_a_note(lab, slope):
    lab.load(table(np.arange(8), 7 + slope * np.arange(8)))
    assert "no finite peak" in lab.notes
    lab.press("Maximise evidence")
    assert np.isfinite(lab.table("Evidence peak")).all()
    assert np.isfinite(lab.readout("Log evidence"))
