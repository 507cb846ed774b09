import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, LinearRegression
from sklearn.preprocessing import scale

X, T = load_diabetes(return_X_y=True, scaled=False)


@pytest.fixture
def features(lab):
    lab.show("multi.features")
    return lab


def assert_fits(lab, used, row=0):
    expected = LinearRegression().fit(X[:, used], T)
    in_units = lab.table("Weights", "in the table's units")
    assert in_units == approx([expected.intercept_, *expected.coef_])
    assert lab.readout("Explained R²") == approx(expected.score(X[:, used], T))
    assert lab.readout("Predicted y") == approx(expected.predict(X[:, used])[row])
    assert lab.readout("Actual t") == T[row]
    shares = expected.coef_ * (X[row] - X.mean(axis=0))[used]
    assert np.diff(lab.result.totals)[used] == approx(shares)
    assert lab.layer("scatter.points").xs == approx(expected.predict(X[:, used]))


def test_the_sample_is_switched_without_touching_the_shared_state(features):
    before = features.experiment
    assert "diabetes" in features.notes
    assert_fits(features, np.arange(10))
    features.click(features.pixel("weights", 0, 5))
    assert_fits(features, np.delete(np.arange(10), 5))
    assert features.experiment.model_copy(update={"views": before.views}) == before
    features.press("Switch it")
    assert features.readout("Features on") == "10 of 10"


def test_the_users_own_columns_are_switched_for_every_tab(features):
    features.example("Diabetes: the best two")
    assert not features.notes
    assert_fits(features, [2, 8])
    features.click(features.pixel("weights", 0, 8))
    assert features.experiment.columns.off == (0, 1, 3, 4, 5, 6, 7, 8, 9)
    assert_fits(features, [2])
    features.click(features.pixel("weights", 0, 2))
    assert features.readout("Predicted y") == approx(T.mean())
    features.press("All on")
    assert features.experiment.columns.off == ()


def test_clicking_a_point_takes_its_prediction_apart(features):
    row = int(T.argmax())
    features.click(features.pixel("scatter", features.result.picture.x[row], T[row]))
    assert features.settings.row == row + 1
    assert_fits(features, np.arange(10), row)


def test_the_lasso_switches_features_off(features):
    features.example("Diabetes: the lasso chooses")
    expected = Lasso(alpha=6000 / 2 / len(T), tol=1e-12).fit(scale(X), T)
    assert features.result.weights == approx(expected.coef_, abs=1e-6)
    assert np.count_nonzero(features.result.weights) == 4
