import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import integrate, stats

from .situations import table


@pytest.fixture
def lab(lab):
    lab.show("loss.decision")
    return lab


def test_the_log_normal_and_its_best_predictions(lab):
    lab.example("Squared: the mean")
    assert_allclose(lab.table("Density", "value"), [1.1972, 1, 0.6977, 0.6211], atol=5e-5)
    assert lab.readout("Expected loss") == approx(0.7128, abs=5e-5)
    assert lab.layer("expected.terms").texts == ["0.09168 + 0.6211"]
    published = [1.1972, 1, 0.9139, 0.8659, 0.8428, 0.8368, 0.8353, 0.7258, 0.6995, 0.6977]
    assert_allclose(lab.table("Best f by loss", "best f"), published, atol=5e-5)


def test_each_example_marks_its_best_prediction(lab):
    for name, best, within in (
        ("Absolute: the median", 1, 5e-5),
        ("q → 0 misses the mode", 0.8368, 5e-5),
        ("Log error", 0.8353, 5e-5),
        ("Window: the mode", 0.7258, 5e-5),
        ("Pinball: a quantile", 2.157, 5e-4),
        ("Two peaks, q = 2", 0.25, 5e-5),
        ("Two peaks, q = 1", -0.0625, 5e-5),
        ("Two peaks, q = 0.5", -0.860, 5e-4),
    ):
        lab.example(name)
        assert lab.readout("Best f") == approx(best, abs=within), name
        curve = lab.layer("expected.curve")
        assert curve.xs[curve.ys.argmin()] == approx(best, abs=within), name
    assert lab.table("Minima", "f")[1] == approx(1.174, abs=5e-4)
    assert "1.174" in lab.notes


def test_dragging_the_prediction_moves_the_loss_and_its_area(lab):
    lab.type("loss.decision.q", "0.5")
    lab.drag(lab.handle("density.f"), lab.pixel("density", 2.5, 0.5))
    f = lab.settings.prediction
    assert f == approx(2.5, abs=0.03)
    shape = lab.layer("loss.shape")
    assert_allclose(shape.ys, np.abs(f - shape.xs) ** 0.5)
    pdf = stats.lognorm(0.6).pdf
    area = integrate.quad(lambda t: abs(f - t) ** 0.5 * pdf(t), 0, 100, points=[f])[0]
    assert lab.readout("Expected loss") == approx(area)
    lab.press("Go to the best f")
    assert lab.settings.prediction == lab.readout("Best f")


def test_pulling_a_bell_up_narrows_it(lab):
    lab.example("Two peaks, q = 2")
    lab.drag(lab.handle("density.tops", 1), lab.pixel("density", 2.0, 0.6))
    mean, sd = lab.settings.mean2, lab.settings.sd2
    assert (mean, 0.5 * stats.norm(mean, sd).pdf(mean)) == approx((2.0, 0.6), abs=0.03)
    assert lab.readout("Mean") == approx((mean - 1) / 2)


def test_the_models_density_follows_the_probe(lab):
    x = np.arange(10.0)
    t = 1000 + 3 * x + np.cos(5 * x)
    lab.load(table(x, t))
    lab.example("Your model's prediction")
    lab.drag(lab.handle("data.probe"), lab.pixel("data", 8, 1002))
    line = np.polyfit(x, t, 1)
    assert lab.settings.probe == approx(8, abs=0.1)
    assert lab.readout("Best f") == approx(np.polyval(line, lab.settings.probe))
    assert lab.table("Density", "value")[3] == approx(np.var(t - np.polyval(line, x)))


def test_a_prediction_off_the_plot_is_brought_back_with_a_note(lab):
    lab.type("loss.decision.prediction", "50")
    assert "f = 4.0000" in lab.notes
    assert lab.readout("Expected loss") == approx((4 - 1.1972) ** 2 + 0.6211, abs=1e-3)


def test_a_fit_without_noise_still_gives_a_density(lab):
    lab.load(table([0, 1, 2], [5, 7, 9]))
    lab.example("Your model's prediction")
    assert lab.readout("Best f") == approx(7)
    assert "no noise" in lab.notes


def test_a_table_opens_on_its_own_model_and_examples_keep_their_density(lab):
    lab.load(table([0, 1, 2, 3], [350, 353, 352, 357]))
    assert lab.readout("Mean") == approx(353)
    lab.example("Absolute: the median")
    assert lab.readout("Best f") == approx(1)
