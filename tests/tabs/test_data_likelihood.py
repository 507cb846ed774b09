import numpy as np
import pytest
from PySide6.QtCore import QPoint
from scipy.stats import norm

from core.likelihood import log_likelihood
from linreg_gui.tabs.catalogue import edited, model_of

from .situations import running, situations, table


@pytest.fixture
def lab(lab):
    lab.show("data.likelihood")
    return lab


def residuals(lab):
    return lab.table("Points", "t") - lab.table("Points", "y")


def test_the_running_example_at_its_maximum(lab):
    lab.example("Maximum likelihood")
    assert lab.readout("Error Eᴅ") == pytest.approx(0.3599, abs=5e-5)
    assert lab.readout("σ²ᴍʟ") == pytest.approx(0.0240, abs=5e-5)
    assert lab.readout("Log likelihood") == pytest.approx(13.3823, abs=5e-5)
    assert lab.readout("Gap for w₀") == pytest.approx(-2.4485, abs=5e-5)
    lab.set({"notation": "precision"})
    assert lab.readout("βᴍʟ") == pytest.approx(1 / np.mean(residuals(lab) ** 2))


def test_moving_one_weight_off_the_best_lowers_the_likelihood(lab):
    lab.example("Maximum likelihood")
    best, knob = lab.table("Weights", "best"), lab.handle("weights.own", 4)
    lab.drag(knob, knob + QPoint(0, 15))
    assert np.flatnonzero(lab.table("Weights", "yours") != best).tolist() == [4]
    r = residuals(lab)
    assert lab.readout("Log likelihood") == pytest.approx(
        norm.logpdf(r, scale=np.sqrt(np.mean(r**2))).sum()
    )
    assert lab.readout("Log likelihood") < lab.readout("Best log likelihood")


def test_the_best_fit_stays_hidden_until_revealed(lab):
    layers = [lab.layer(name) for name in ("data.best", "weights.best", "hill.best")]
    assert lab.readout("σ²ᴍʟ") == "?"
    assert not any(layer.xs.size for layer in layers)
    lab.set({"data.likelihood.best": "shown"})
    assert all(layer.xs.size for layer in layers)


@pytest.mark.parametrize("notation", ["variance", "precision"])
def test_dragging_the_noise_level(lab, notation):
    lab.set({"notation": notation})
    level = 0.1 if notation == "variance" else 10
    lab.drag(lab.handle("hill.noise"), lab.pixel("hill", level, 0))
    assert lab.settings.beta == pytest.approx(10, rel=0.05)
    expected = norm.logpdf(residuals(lab), scale=lab.settings.beta**-0.5).sum()
    assert lab.readout("Log likelihood") == pytest.approx(expected)


def test_closing_the_gap_centres_the_residuals(lab):
    lab.set({"data.likelihood.weights": list(range(8))})
    lab.press("Close the gap")
    assert residuals(lab).mean() == pytest.approx(0, abs=1e-12)


def test_weighted_points_have_their_own_variances(lab):
    lab.load(running({"generator.noise": "varying", "basis.weighted": True}))
    lab.press("Close the gap")
    r, sigmas = residuals(lab), 0.05 + 0.3 * np.abs(lab.table("Points", "x"))
    assert r @ sigmas**-2 == pytest.approx(0, abs=1e-9)
    scale = sigmas * np.sqrt(np.mean((r / sigmas) ** 2))
    assert lab.readout("Log likelihood") == pytest.approx(norm.logpdf(r, scale=scale).sum())


def test_the_curve_is_lifted_by_hand_on_a_far_offset(lab):
    lab.load(table(np.arange(30.0), 1e9 + np.sin(np.arange(30.0))))
    lift = lab.handle("data.lift")
    lab.drag(lift, lab.pixel("data", 10, 1e9 + 0.5))
    assert lab.table("Points", "y") - 1e9 == pytest.approx(0.5, abs=0.03)


def test_squares_are_square_on_screen(lab):
    lab.example("A line by hand")
    boxes = [polygon.boundingRect() for polygon in lab.layer("data.squares")._polygons]
    _, t = lab.canvas.plots["data"].to_pixels(0, lab.table("Points")[:, 1:])
    assert [box.width() for box in boxes] == pytest.approx(np.ptp(t, axis=1))
    assert [box.height() for box in boxes] == pytest.approx(np.ptp(t, axis=1))


def test_a_perfect_fit_has_no_greatest_likelihood(lab):
    lab.example("A likelihood without limit")
    assert (lab.readout("σ²ᴍʟ"), lab.readout("Log likelihood")) == (0, np.inf)
    assert "without limit" in lab.notes


def test_no_weights_beat_the_best_on_awkward_data():
    for name, start in situations().items():
        result = model_of("data.likelihood").run(edited(start, {"notation": "precision"})).result
        assert result.own.peak <= result.best.peak + 1e-9, name


def test_a_negative_variance_is_refused():
    with pytest.raises(ValueError, match="negative"):
        log_likelihood(3, 1.0, -1.0)
