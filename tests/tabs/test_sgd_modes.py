import numpy as np
import pytest
from pytest import approx

from linreg_gui.experiment.design import design_of
from linreg_gui.experiment.imported import start_named
from linreg_gui.experiment.result import Readout
from linreg_gui.tabs.sgd.runs import train
from linreg_gui.tabs.sgd.steps import Run
from tests.core.plain_sgd import plain_sgd

from .situations import table

EPOCHS = [1, 10, 100, 1000, 3000]
EIGENVALUES = [0.0011, 0.1146, 0.2892, 0.9696, 2.9282, 7.1104, 12.2692, 45.7342]


@pytest.fixture
def modes(lab):
    lab.show("sgd.modes")
    return lab


def test_the_long_run_with_and_without_weight_decay(modes):
    modes.example("3000 epochs")
    distances = modes.table("Each epoch", "distance")[EPOCHS]
    assert distances == approx([4.7952, 4.7229, 4.5823, 4.1545, 3.9199], abs=5e-5)
    assert modes.readout("Error above least") == approx(0.0105, abs=5e-5)
    assert modes.table("Modes", "eigenvalue") == approx(EIGENVALUES, abs=5e-5)
    assert f"{modes.readout('Condition'):.1e}" == "4.2e+04"
    modes.set({"sgd.modes.step": 100})
    assert modes.readout("Distance ‖w − w*‖") == approx(4.5823, abs=5e-5)

    modes.example("3000 epochs, with λ = 0.1")
    distances = modes.table("Each epoch", "distance")[EPOCHS]
    assert distances == approx([0.5598, 0.2718, 0.1538, 0.0126, 0.0106], abs=5e-5)
    assert modes.layer("spectrum.before").xs == approx(EIGENVALUES, abs=5e-5)
    assert modes.layer("spectrum.eigenvalues").xs == approx(np.add(EIGENVALUES, 0.1), abs=5e-5)


def test_wider_bumps_flatten_the_valley(modes):
    modes.example("Narrow bumps: s = 0.1")
    assert f"{modes.table('Modes', 'eigenvalue')[0]:.1e}" == "3.8e-02"
    assert modes.readout("Distance ‖w − w*‖") == approx(0.011, abs=5e-4)
    modes.example("Wide bumps: s = 0.5")
    assert f"{modes.table('Modes', 'eigenvalue')[0]:.1e}" == "5.0e-07"
    assert modes.readout("Distance ‖w − w*‖") == approx(97.4, abs=0.05)
    assert "hopeless" in modes.notes
    assert np.abs(modes.layer("flattest.sum").ys).max() < 0.01


def test_standardising_keeps_the_fit_and_changes_the_spectrum(modes):
    best = modes.layer("data.best").ys
    modes.example("Standardised: η = 0.5")
    assert f"{modes.readout('Condition'):.1e}" == "6.9e+03"
    assert "diverged" in modes.notes and "single batches overshoot" in modes.notes
    modes.example("Standardised: η = 0.1")
    assert modes.readout("Distance ‖w − w*‖") == approx(0.81, abs=5e-3)
    assert modes.layer("data.best").ys == approx(best)
    assert modes.layer("spectrum.before").xs == approx(EIGENVALUES, abs=5e-5)


@pytest.mark.parametrize(
    ("example", "lam"), [("Batch: a factor for each mode", 0), ("Batch, with λ = 0.1", 0.1)]
)
def test_each_mode_shrinks_by_its_factor(modes, example, lam):
    modes.example(example)
    modes.set({"sgd.modes.step": 7})
    Phi = design_of(modes.experiment).Phi
    curvatures = np.linalg.eigvalsh(Phi.T @ Phi) + lam
    factors = 1 - 0.02 * curvatures
    assert modes.table("Modes", "batch factor") == approx(factors)
    assert modes.table("Modes", "now") == approx(modes.table("Modes", "at the start") * factors**7)
    assert modes.readout("Flattest: steps") == approx(-1 / np.log(factors[0]))
    assert modes.readout("Batch limit 2/λₘₐₓ") == approx(2 / curvatures[-1])


def test_dragging_the_limit_into_the_spectrum_diverges(modes):
    start = modes.handle("spectrum.limit")
    modes.drag(start, modes.pixel("spectrum", 20, 7))
    assert modes.settings.eta == approx(0.1, rel=0.05)
    assert "diverged" in modes.notes and "0.0437" in modes.notes
    assert modes.layer("spectrum.left").texts[-1].endswith("grows")
    modes.set({"sgd.modes.weight_decay": True, "penalty.lam": 10})
    assert "diverged" in modes.notes and "0.0359" in modes.notes
    assert np.isfinite(modes.table("Weights")).all()


def test_weights_come_back_in_the_units_of_the_table(modes):
    modes.load(table([10, 20, 30], [25, 45, 65]))
    assert modes.table("Weights", "w in the table's units") == approx([5, 2])


@pytest.mark.parametrize("name", ["co2", "diabetes"])
def test_the_default_step_suits_a_table(modes, name):
    modes.load(start_named(name))
    errors = modes.table("Each epoch", "E − E*")
    assert (np.diff(errors) < 0).all() and errors[-1] < errors[0] / 100


@pytest.mark.parametrize(
    ("value", "text"), [(41839.58, "4.18×10⁴"), (6912.3, "6,910"), (204.5, "204"), (1.234, "1.23")]
)
def test_condition_numbers_show_three_digits(value, text):
    assert Readout("Condition", value, rough=True).text == text


@pytest.mark.parametrize(
    ("method", "options"),
    [("plain", {}), ("momentum", {"momentum": 0.5}), ("adam", {"adam": True})],
)
def test_batch_descent_on_the_triangle_equals_the_plain_loop(modes, method, options):
    design = design_of(modes.experiment)
    how = Run(eta=0.01, batch=99, epochs=40, tau0=20, method=method, momentum=0.5)
    run = train(design, how, 0.3)
    arguments = design.Phi, design.t, 0.01, 40, np.random.default_rng(0), 99, 0.3, 20
    expected = plain_sgd(*arguments, penalised=design.penalised, **options)
    assert run.descent.path == approx(expected, abs=1e-12)
    assert sorted(run.descent.batch(39)) == list(range(30))
    assert run.points_seen(np.array(40)) == 40 * 30


def test_batch_descent_stores_nothing_for_each_point_and_epoch(modes):
    modes.set({"generator.count": 20_000, "sgd.modes.batch": 20_000, "sgd.modes.epochs": 3000})
    assert modes.result.last_step == 3000
