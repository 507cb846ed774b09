import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx

from linreg_gui.experiment.imported import start_named

from .situations import running

VIEW = "bias-variance.ensemble"


@pytest.fixture
def lab(lab):
    lab.show(VIEW)
    return lab


def truth(x):
    return np.sin(3 * x) + x**2 / 2


def bumps(x):
    bells = np.exp(-((x[:, None] - np.linspace(-1, 1, 7)) ** 2) / (2 * 0.25**2))
    return np.column_stack([np.ones(len(x)), bells])


def test_the_published_decomposition(lab):
    lab.example("Twenty bumps: the best λ")
    logs = lab.table("Against ln λ", "ln λ")
    published = {
        "bias²": [0.0053, 0.0019, 0.0009, 0.0021, 0.0055, 0.0188, 0.1730, 0.4563],
        "variance": [0.5618, 0.1576, 0.0566, 0.0286, 0.0230, 0.0193, 0.0133, 0.0032],
        "test error": [0.6070, 0.1991, 0.0973, 0.0705, 0.0684, 0.0780, 0.2263, 0.4995],
    }
    shown = np.isin(logs, [-8, -6, -4, -2, -1, 0, 2, 4])
    for name, values in published.items():
        assert_allclose(lab.table("Against ln λ", name)[shown], values, atol=5e-5)
    for name in ("sum", "test error"):
        assert logs[lab.table("Against ln λ", name).argmin()] == -1.25
    lab.drag(lab.handle("terms.lambda"), lab.pixel("terms", 2, 0.1))
    assert np.log(lab.experiment.penalty.lam) == approx(2, abs=0.11)
    assert lab.readout("Bias²") == approx(0.1730, abs=0.02)
    lab.press("Go to the best λ")
    assert np.log(lab.experiment.penalty.lam) == approx(-1.25)


@pytest.mark.parametrize("count", [30, 300])
def test_the_first_few_weighted_fits_against_a_plain_calculation(lab, count):
    noise = {"generator.noise": "varying", "basis.weighted": True, "generator.count": count}
    lab.load(running(noise | {"penalty.bias": False}))
    lab.set({f"{VIEW}.sets": 5, f"{VIEW}.step": 3})
    lab.drag(lab.handle("fits.probe"), lab.pixel("fits", -0.8, 1))

    rng, weights = np.random.default_rng(11), []
    for _ in range(5):
        x = rng.uniform(-1, 1, count)
        sigma = 0.05 + 0.3 * np.abs(x)
        Phi, t = bumps(x) / sigma[:, None], truth(x) / sigma + rng.standard_normal(count)
        weights.append(np.linalg.solve(Phi.T @ Phi + np.diag([0] + [0.1] * 7), Phi.T @ t))
    x = rng.uniform(-1, 1, 2000)
    sigma, fits = 0.05 + 0.3 * np.abs(x), weights[:3] @ bumps(x).T
    targets = truth(x) + sigma * rng.standard_normal((3, 2000))
    assert lab.readout("Bias²") == approx(np.mean((fits.mean(axis=0) - truth(x)) ** 2))
    assert lab.readout("Variance") == approx(fits.var(axis=0).mean())
    assert lab.readout("Noise") == approx(np.mean(sigma**2))
    assert lab.readout("Test error") == approx(np.mean((fits - targets) ** 2))

    probe = lab.settings.probe
    at_probe = weights[:3] @ bumps(np.array([probe]))[0]
    assert probe == approx(-0.8, abs=0.02)
    expected = [probe, truth(probe), (at_probe.mean() - truth(probe)) ** 2, at_probe.var()]
    assert_allclose(lab.table("Slice", "value"), expected)
    assert len(lab.layer("fits.fits").ys) == 3


def test_the_playhead_starts_from_no_data_sets(lab):
    lab.set({f"{VIEW}.step": 0})
    assert np.isnan(lab.readout("Bias²")) and "No data set" in lab.notes
    lab.stage.playback.buttons["Step forward"].click()
    lab.settle()
    assert lab.readout("Variance") == 0 and lab.layer("fits.points").xs.size == 30


def test_large_fits_draw_fewer_sets_and_say_so(lab, monkeypatch):
    monkeypatch.setattr("linreg_gui.tabs.bias_variance.trials.WORK", 1)
    lab.set({f"{VIEW}.seed": 1})
    assert lab.result.last_step == 2 and "2 data sets are drawn instead of 100" in lab.notes


def test_the_truth_of_a_table_holds_still_as_lambda_moves(lab):
    lab.load(start_named("co2"))
    lab.show(VIEW)
    lab.set({"penalty.kind": "none"})
    before = lab.result
    lab.set({"penalty.kind": "ridge", "penalty.lam": 50.0})
    assert_allclose(lab.result.spread.truth, before.spread.truth, rtol=1e-12)
    assert lab.result.terms is before.terms
    assert any("the unpenalised fit stands in" in note for note in lab.result.notes)
