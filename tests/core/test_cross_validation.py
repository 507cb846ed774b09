import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.cross_validation import (
    assign_folds,
    hold_out_error,
    hold_out_predictions,
    k_fold_error,
    leave_one_out_error,
)
from core.ridge import fit_ridge

from .exact import HARD_DESIGNS, attainable, masks
from .running import PHI, T, bumps, draw

LAMS = [0, 1e-9, 0.3]
DESIGNS = {**HARD_DESIGNS, "leverage one": np.column_stack([PHI, np.arange(30) == 4])}


def by_refitting(Phi, t, folds, mask, standardise=False, row_weights=None):
    rows = np.ones(len(t)) if row_weights is None else row_weights
    squares = np.empty((len(LAMS), len(t)))
    for fold in set(folds):
        held, design = folds == fold, Phi.copy()
        if standardise and not held.all():
            varies = np.ptp(Phi[~held], axis=0) > 0
            seen = Phi[~held][:, varies]
            design[:, varies] = (Phi[:, varies] - seen.mean(axis=0)) / seen.std(axis=0)
        design, targets = design * rows[:, None], t * rows
        for k, lam in enumerate(LAMS):
            weights = fit_ridge(design[~held], targets[~held], lam, penalised=mask).weights
            squares[k, held] = (targets[held] - design[held] @ weights) ** 2
    return squares


def test_running_example():
    errors = leave_one_out_error(PHI, T, np.exp([-6, -3, -1]))
    assert_allclose(errors, [0.05081, 0.04499, 0.04241], atol=5e-6)


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("name", DESIGNS)
def test_leave_one_out_equals_refitting(name, standardise):
    Phi = DESIGNS[name][:14]
    t = T[: len(Phi)]
    for mask in masks(Phi):
        expected = by_refitting(Phi, t, np.arange(len(t)), mask, standardise).mean(axis=1)
        errors = leave_one_out_error(Phi, t, LAMS, penalised=mask, standardise=standardise)
        assert_allclose(errors, expected, rtol=100 * attainable(Phi))


@pytest.mark.parametrize("seed", range(12))
def test_leave_one_out_with_a_free_bias_and_about_as_many_weights_as_points(seed):
    x, t = draw(np.random.default_rng(seed), 17 + seed % 6)
    Phi = bumps(x, 19, 0.1 + 0.02 * seed)
    mask = masks(Phi)[1]
    expected = by_refitting(Phi, t, np.arange(len(t)), mask).mean(axis=1)
    assert_allclose(leave_one_out_error(Phi, t, LAMS[1:], penalised=mask), expected[1:], rtol=1e-8)


@pytest.mark.parametrize("standardise", [False, True])
def test_row_weights_apply_after_standardising(standardise):
    rng = np.random.default_rng(0)
    x, t = draw(rng, 70)
    Phi = np.column_stack([bumps(x, 4), np.arange(70) == 9])
    mask, rows, folds = masks(Phi)[1], rng.uniform(0.5, 4, 70), assign_folds(70, 4, rng)
    options = {"penalised": mask, "standardise": standardise, "row_weights": rows}
    squares = by_refitting(Phi, t, np.arange(70), mask, standardise, rows)
    assert_allclose(leave_one_out_error(Phi, t, LAMS, **options), squares.mean(axis=1))
    squares, held = by_refitting(Phi, t, folds, mask, standardise, rows), folds == 2
    assert_allclose(k_fold_error(Phi, t, LAMS, folds, **options), squares.mean(axis=1))
    assert_allclose(hold_out_error(Phi, t, LAMS, held, **options), squares[:, held].mean(axis=1))
    predicted = hold_out_predictions(Phi, t, LAMS, held, Phi[held], **options)
    assert_allclose(((predicted - t[held]) * rows[held]) ** 2, squares[:, held])


def test_k_fold_agrees_with_a_scikit_learn_pipeline():
    folds = assign_folds(30, 4, np.random.default_rng(1))
    assert_array_equal(np.bincount(folds), [8, 8, 7, 7])
    model = make_pipeline(StandardScaler(), Ridge(0.3))
    predicted = cross_val_predict(model, PHI[:, 1:], T, cv=PredefinedSplit(folds))
    errors = k_fold_error(PHI, T, [0.3], folds, penalised=masks(PHI)[1], standardise=True)
    assert_allclose(errors, np.mean((predicted - T) ** 2), rtol=1e-12)


def test_leave_one_out_over_several_blocks():
    t = np.random.default_rng(2).normal(size=5000)
    Phi = np.column_stack([np.ones(5000), np.arange(5000) == 4999])
    rest = t[:-1] - t[:-1].mean()
    expected = (rest @ rest * (4999 / 4998) ** 2 + (t[-1] - t[:-1].mean()) ** 2) / 5000
    assert_allclose(leave_one_out_error(Phi, t, [0]), expected, rtol=1e-12)


@pytest.mark.parametrize("standardise", [False, True])
def test_too_little_to_validate(standardise):
    options = {"standardise": standardise}
    assert np.isnan(leave_one_out_error(PHI[:0], T[:0], LAMS, **options)).all()
    assert np.isnan(k_fold_error(PHI[:0], T[:0], LAMS, [], **options)).all()
    assert np.isnan(hold_out_error(PHI, T, LAMS, T > 99, **options)).all()
    assert_allclose(hold_out_error(PHI, T, LAMS, T < 99, **options), np.mean(T**2))
    assert_allclose(leave_one_out_error(PHI[:, :0], T, LAMS, **options), np.mean(T**2))


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="held_out must hold True or False"):
        hold_out_error(PHI, T, LAMS, np.arange(30))
    with pytest.raises(ValueError, match="folds must hold a number for each of the 30"):
        k_fold_error(PHI, T, LAMS, [0, 1])
    with pytest.raises(ValueError, match="row_weights must hold 30 values"):
        leave_one_out_error(PHI, T, LAMS, row_weights=[1])
    with pytest.raises(ValueError, match="at least one fold"):
        assign_folds(5, 0, np.random.default_rng(0))
