from unittest.mock import Mock

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg_gui.experiment.generator import Generator
from linreg_gui.experiment.memory import forget
from linreg_gui.tabs.bias_variance.trials import Draws

VIEW = "bias-variance.complexity"


@pytest.fixture
def lab(lab):
    lab.show(VIEW)
    return lab


def plain_terms(basis, solve, sets, count):
    """Bias² and variance, from each fit's predictions at the test inputs."""
    rng, source = np.random.default_rng(11), Generator()
    x, t = source.draw(rng, sets, count)
    test_x = rng.uniform(-1, 1, 400)
    fits = np.array([solve(basis(a), b) for a, b in zip(x, t, strict=True)]) @ basis(test_x).T
    return np.mean((fits.mean(axis=0) - source.truth(test_x)) ** 2), fits.var(axis=0).mean()


def test_more_points_afford_more_bumps(lab):
    def twelve_bumps(x):
        bells = np.exp(-(((x[:, None] - np.linspace(-1, 1, 12)) / (2 / 11)) ** 2) / 2)
        return np.column_stack([np.ones(len(x)), bells])

    def ridge(Phi, t):
        return np.linalg.solve(Phi.T @ Phi + 1e-6 * np.eye(13), Phi.T @ t)

    lab.example("2, 4, … 20 bumps")
    assert lab.table("Few points", "basis functions").tolist() == list(range(2, 21, 2))
    for count in (25, 100):
        shown = [lab.readout(f"{term}, N = {count}") for term in ("Bias²", "Variance")]
        assert_allclose(shown, plain_terms(twelve_bumps, ridge, 200, count), rtol=1e-5)
    assert (lab.table("Few points", "variance") > lab.table("Many points", "variance")).all()
    lab.drag(lab.handle("many.size"), lab.pixel("many", 7, 1))
    assert lab.readout("Variance, N = 25") == lab.table("Few points", "variance")[2]


def test_the_error_peaks_at_as_many_weights_as_points_then_falls(lab):
    def waves(x):
        angles = np.pi * np.outer(x, np.arange(1, 21))
        return np.column_stack([np.ones(len(x)), np.sin(angles), np.cos(angles)])

    lab.example("Double descent")
    sizes, peaks = lab.table("Few points", "M"), {}
    for name, count in (("Few points", 7), ("Many points", 11)):
        errors = lab.table(name, "test error")
        peaks[name] = errors.max()
        assert sizes[errors.argmax()] == count
        assert errors.max() > 100 * max(errors[0], errors[-1])
        smallest = plain_terms(waves, lambda Phi, t: np.linalg.pinv(Phi) @ t, 30, count)
        assert_allclose([lab.table(name, term)[-1] for term in ("bias²", "variance")], smallest)
    lab.example("Ridge removes the peak")
    assert all(lab.table(name, "test error").max() < peak / 100 for name, peak in peaks.items())


def test_data_sets_and_fits_outlast_settings_that_do_not_concern_them(lab, monkeypatch):
    drawn = Mock(wraps=Draws)
    monkeypatch.setattr("linreg_gui.tabs.bias_variance.trials.Draws", drawn)

    def kept():
        return drawn.call_count, lab.table("Few points", "variance")[:10].tolist()

    before = kept()
    for changes in ({"generator.count": 77}, {"generator.seed": 1}, {f"{VIEW}.largest": 24}):
        lab.set(changes)
        assert kept() == before
    reused = lab.table("Many points", "test error")
    lab.set({"basis.kind": "polynomial"})
    assert kept()[0] == before[0]
    forget()
    lab.set({"basis.kind": "gaussian"})
    assert kept()[0] > before[0]
    assert_allclose(lab.table("Many points", "test error"), reused, rtol=1e-12)
