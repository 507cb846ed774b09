import numpy as np
import pytest
from scipy import stats

from linreg_gui.experiment.changes import changed
from linreg_gui.tabs.belief import belief_of
from linreg_gui.tabs.selection.models.candidates import candidates, scores_of

from .situations import columns, running


@pytest.fixture
def lab(lab):
    lab.show("selection.models")
    return lab


def test_polynomial_evidence_on_the_running_example(lab):
    lab.example("Degrees 0 to 9")
    evidence = [-154.3375, -38.5808, -43.1380, -8.2062, -11.2016, -13.5421]
    assert lab.table("Models", "log evidence")[:6] == pytest.approx(evidence, abs=5e-5)
    assert lab.readout("Evidence picks") == "degree 3"
    assert lab.readout("Probability") == pytest.approx(0.9462, abs=5e-5)
    lab.click(lab.pixel("evidence", 1, -10))
    assert lab.readout("Log evidence") == pytest.approx(evidence[1], abs=5e-5)


def test_terms_validation_and_average_agree_with_direct_fits(lab):
    lab.example("Too few points to tell")
    x, t = lab.experiment.points.inputs[:, 0], lab.experiment.points.targets[:, 0]
    grid, curves, fits, errors = lab.result.picture.grid, [], [], []

    def fitted(degree, rows):
        Phi = np.vander(x[rows], degree + 1)
        return np.linalg.solve(0.1 / 25 * np.eye(degree + 1) + Phi.T @ Phi, Phi.T @ t[rows])

    for degree in range(10):
        weights = fitted(degree, slice(None))
        curves.append(np.polyval(weights, grid))
        fits.append(stats.norm(np.polyval(weights, x), 0.2).logpdf(t).sum())
        misses = [np.polyval(fitted(degree, x != at), at) for at in x] - t
        errors.append(np.mean(misses**2))
    assert lab.table("Models", "fit term") == pytest.approx(fits)
    assert (lab.table("Models", "Occam term") < 0).all()
    assert lab.table("Models", "leave-one-out") == pytest.approx(errors)
    assert lab.readout("Validation picks") == f"degree {np.argmin(errors)}"
    probability = lab.table("Models", "probability")
    assert lab.layer("data.fit").ys == pytest.approx(probability @ curves)
    assert lab.layer("data.best").ys == pytest.approx(curves[probability.argmax()])

    lab.set({"selection.models.by_folds": True, "selection.models.folds": 6})
    assert lab.table("Models", "k-fold") == pytest.approx(errors)


def test_families_and_sizes_include_the_shared_model(lab):
    lab.example("Which family?")
    assert lab.table("Models", "log evidence")[1] == pytest.approx(-2.6860, abs=5e-5)
    lab.set({"selection.models.compare": "size"})
    assert lab.table("Models", "log evidence")[7] == pytest.approx(-2.6860, abs=5e-5)


def test_every_score_moves_while_a_point_is_held(lab):
    before = lab.table("Models")
    lab.drag(lab.handle("data.points"), lab.pixel("data", 0.2, -1), release=False)
    assert (lab.table("Models") != before).all()


def test_with_several_inputs_it_names_the_one_that_it_uses(lab):
    lab.load(columns(2, 1))
    lab.set({"columns.off": (0,)})
    assert "=1+1" in lab.notes
    assert lab.layer("data.points").xs == pytest.approx(lab.experiment.points.inputs[:, 1])


@pytest.mark.parametrize("by_folds", [False, True])
@pytest.mark.parametrize(
    "changes",
    [
        {"basis.bias": False},
        {"generator.count": 6, "penalty.bias": False},
        {"basis.standardised": True, "basis.weighted": True, "generator.noise": "varying"},
    ],
)
def test_nested_degrees_score_as_each_does_alone(changes, by_folds):
    experiment, folds = running(changes), 4 if by_folds else None
    models = candidates(experiment.basis, "degree", 6)
    together = scores_of(experiment, models, folds, 0)
    for row in (0, 2, 6):
        alone = scores_of(experiment, models[row : row + 1], folds, 0)
        for name in ("fit", "occam", "training", "validation", "true", "curves"):
            assert getattr(together, name)[row] == pytest.approx(getattr(alone, name)[0], 1e-9)
        belief = belief_of(changed(experiment, {"basis": models[row].basis}))
        assert together.occam[row] == pytest.approx(belief.occam_term, 1e-9)
