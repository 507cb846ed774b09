import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, interpolate, special

from linreg_gui.experiment.changes import changed
from linreg_gui.experiment.design import design_of
from linreg_gui.experiment.fit import fit_of
from linreg_gui.experiment.generator import NOISES, Generator
from linreg_gui.experiment.imported import samples, start_named
from linreg_gui.experiment.points import Points
from linreg_gui.experiment.refusal import Refusal
from linreg_gui.experiment.table_units import in_table_units
from tests.core.running import PHI, T, X, truth
from tests.tabs.situations import columns, running, table


def test_the_running_example_follows_its_recipe():
    design = design_of(running())
    assert np.array_equal(design.x, X) and np.array_equal(design.t, T)
    assert design.Phi == pytest.approx(PHI, rel=1e-14)


def test_the_noise_slider_rescales_the_same_draws():
    louder = design_of(running({"generator.sigma": 0.6}))
    assert louder.t - truth(X) == pytest.approx(3 * (T - truth(X)))


@pytest.mark.parametrize("noise", NOISES)
def test_each_noise_has_the_mean_variance_and_quantiles_that_it_claims(noise):
    generator, x = Generator(noise=noise), np.full(400_000, 0.5)
    t = generator.targets(x, generator.draw_shocks(np.random.default_rng(0), len(x)))
    assert t.mean() == pytest.approx(generator.truth(x[:1])[0], abs=0.003)
    assert t.var() == pytest.approx(generator.variance(x[:1])[0], rel=0.03)
    for share in (0.1, 0.5, 0.8):
        assert np.mean(t < generator.quantile(x, share)) == pytest.approx(share, abs=0.003)


def test_a_gap_is_empty():
    x = design_of(running({"generator.placement": "gap", "generator.count": 500})).x
    assert 0.4 <= np.abs(x).min() < 0.42 and np.abs(x).max() <= 1


def basis_at(x, kind, **settings):
    changes = {f"basis.{name}": value for name, value in {"kind": kind, **settings}.items()}
    return design_of(running(changes)).features.at(np.asarray(x, float))


def test_bases_against_independent_definitions():
    a = (X[:, None] - np.linspace(-1, 1, 7)) / 0.25
    assert basis_at(X, "polynomial") == pytest.approx(np.vander(X, 8, increasing=True))
    assert basis_at(X, "logistic")[:, 1:] == pytest.approx(special.expit(a))
    assert basis_at(X, "tanh")[:, 1:] == pytest.approx(2 * special.expit(2 * a) - 1)
    splines = interpolate.BSpline.design_matrix(X, np.linspace(-2.5, 2.5, 11), 3).toarray()
    assert basis_at(X, "spline", bias=False) == pytest.approx(splines)
    assert np.linalg.matrix_rank(basis_at(X, "spline")) == 8


@pytest.mark.parametrize("kind", ["fourier", "haar"])
def test_waves_and_wavelets_are_orthogonal(kind):
    x = (np.arange(1024) + 0.5) / 512 - 1
    Phi = basis_at(x, kind, size=15)
    gram = integrate.trapezoid(Phi[:, :, None] * Phi[:, None, :], x, axis=0)
    assert np.abs(gram - np.diag(np.diag(gram))).max() < 0.01 < np.diag(gram).min()


def test_standardising_changes_the_columns_and_not_the_fit():
    experiment = running({"basis.standardised": True})
    Phi = design_of(experiment).Phi
    assert Phi[:, 1:].mean(axis=0) == pytest.approx(0) and (Phi**2).mean(axis=0) == pytest.approx(1)
    assert fit_of(experiment).at(X) == pytest.approx(fit_of(running()).predictions)


def test_weighted_fits_solve_the_weighted_normal_equations():
    fit = fit_of(running({"generator.noise": "varying", "basis.weighted": True}))
    assert PHI.T @ (fit.residuals / (0.05 + 0.3 * np.abs(X)) ** 2) == pytest.approx(0, abs=1e-9)


@given(
    st.sampled_from(["polynomial", "columns"]),
    st.sampled_from(["none", "ridge", "lasso"]),
    st.booleans(),
    st.booleans(),
)
def test_weights_in_the_units_of_the_table_give_the_same_predictions(kind, penalty, bias, scaled):
    start = columns(3, 1) if kind == "columns" else table(5 + X, T)
    basis = {"basis.kind": kind, "basis.size": 3, "basis.bias": bias, "basis.standardised": scaled}
    experiment = changed(start, basis | {"penalty.kind": penalty})
    fit, inputs = fit_of(experiment), experiment.points.inputs
    raw = inputs if kind == "columns" else inputs ** [1, 2, 3]
    weights = in_table_units(experiment, fit)
    assert len(weights) == 3 + (bias or scaled)
    assert raw @ weights[-3:] + weights[:-3].sum() == pytest.approx(fit.predictions, abs=1e-9)


def test_a_drag_moves_neither_the_frame_nor_the_suited_settings():
    before = table(1000 + X, 350 + T)
    after = changed(before, {"points": lambda points: points.moved(0, 5000, 0)})
    assert dict(after) | {"points": None} == dict(before) | {"points": None}
    assert before.points.inputs[0, 0] == 1000 + X[0]


@pytest.mark.parametrize("name", samples())
def test_each_shipped_data_set_loads_with_its_credit(name):
    experiment = start_named(name)
    assert experiment.points.credit and not experiment.penalty.bias
    assert fit_of(experiment).rms < design_of(experiment).t.std()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"basis.sise": 3}, "no setting called “basis.sise”"),
        ({"basis.size": 256}, "basis.size: must lie between 0 and 255"),
        ({"basis.size": 2.5}, "basis.size"),
        ({"basis.kind": "cubic"}, "must be one of"),
        ({"penalty.lam": float("nan")}, "penalty.lam"),
        ({"columns.target": 1}, "columns.target"),
        ({"generator.low": 2}, "range of x"),
        ({"generator.function": "1/x"}, "x = 0"),
        ({"generator.function": "__import__('os')"}, "generator.function"),
        ({"generator.noise": "varying", "generator.sigma_formula": "x"}, "negative"),
        ({"points": lambda _: Points.of([np.inf], [0])}, "finite"),
        ({"nowhere.view.x": 1}, "no view"),
    ],
)
def test_a_bad_change_is_refused_with_its_cause(changes, cause):
    with pytest.raises(Refusal, match=cause):
        running(changes)


@pytest.mark.parametrize("kind", ["fourier", "spline", "haar"])
def test_evenly_spaced_points_do_not_turn_rounding_into_a_column(kind):
    for count in range(2, 26):
        even = {"generator.placement": "even", "generator.count": count, "basis.kind": kind}
        for size in range(1, 31):
            fit = fit_of(running(even | {"basis.size": size}))
            assert np.abs(fit.weights).max() < 1e6, (count, size)
