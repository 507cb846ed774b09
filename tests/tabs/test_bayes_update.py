import numpy as np
import pytest
from scipy import integrate

from linreg_gui.experiment.points import Points

from .situations import table


@pytest.fixture
def lab(lab):
    lab.show("bayes.update")
    return lab


def by_hand(x, t, alpha=2, beta=25):
    Phi = np.column_stack([np.ones(len(x)), x])
    S = np.linalg.inv(alpha * np.eye(2) + beta * Phi.T @ Phi)
    return beta * S @ Phi.T @ t, S


def test_each_step_is_the_batch_posterior_and_is_drawn_as_it(lab):
    lab.example("The books' line")
    x, t = lab.experiment.points.inputs[:, 0], lab.experiment.points.targets[:, 0]
    for seen in (0, 1, 2, 20):
        lab.set({"bayes.update.step": seen})
        mean, S = by_hand(x[:seen], t[:seen])
        assert lab.table("Posterior") == pytest.approx(np.column_stack([mean, S]))
        density = lab.layer("posterior.density")
        offsets = np.stack([density.xs, density.ys], axis=-1) - mean
        squares = np.einsum("lpi,ij,lpj->lp", offsets, np.linalg.inv(S), offsets)
        assert np.allclose(squares, [[9], [4], [1]])
        assert lab.layer("data.points").xs.size == seen
    truth = lab.layer("posterior.truth")
    assert (truth.xs, truth.ys) == pytest.approx((-0.3, 0.5))
    strip = lab.layer("likelihood.density")
    misses = strip.xs + strip.ys * x[-1] - t[-1]
    assert misses.max(axis=1) == pytest.approx([0.6, 0.4, 0.2])


def test_a_clicked_point_arrives_at_once_wherever_the_playhead_is(lab):
    lab.example("The books' line")
    lab.click(lab.pixel("data", -0.7, 0.3))
    assert lab.result.seen == 21
    assert lab.layer("data.newest").xs == pytest.approx([-0.7], abs=0.01)
    lab.undo()
    assert lab.result.seen == 1
    lab.press("Clear points")
    assert lab.table("Posterior") == pytest.approx(np.array([[0, 0.5, 0], [0, 0, 0.5]]))


def test_hovering_over_a_weight_shows_its_line(lab):
    lab.example("The books' line")
    lab.hover(lab.pixel("prior", 0.5, -0.8))
    line = lab.layer("data.hovered")
    assert line.ys == pytest.approx(0.5 - 0.8 * line.xs, abs=0.05)
    lab.hover(lab.pixel("data", 0, -1))
    assert not line.xs.size


def test_five_points_predict_best_from_the_ends(lab):
    lab.example("Place five points")
    first = lab.readout("Mean predictive variance")
    x = np.array([-1, -1, 1, 1, 1.0])
    lab.set({"points": Points.of(x, 0 * x)})
    _, S = by_hand(x, 0 * x)
    mean = integrate.quad(lambda at: 1 / 25 + np.array([1, at]) @ S @ [1, at], -1, 1)[0] / 2
    assert lab.readout("Mean predictive variance") == pytest.approx(mean, rel=1e-12)
    assert mean < first
    lab.drag(lab.handle("data.points"), lab.pixel("data", 0, 0))
    assert lab.readout("Mean predictive variance") > mean


def test_one_point_at_the_origin_leaves_the_slope_to_the_prior(lab):
    lab.set({"points": Points.of([0], [1])})
    assert lab.table("Posterior")[:, 1:] == pytest.approx(np.diag([1 / 27, 1 / 2]))


def test_a_free_bias_follows_the_offset_and_is_open_before_any_point(lab):
    x = np.arange(5.0)
    lab.load(table(x, 1000 + 2 * x))
    assert lab.table("Posterior", "mean in the table's units") == pytest.approx([1000, 2], abs=0.01)
    lab.set({"bayes.update.step": 0})
    assert lab.readout("Bias w₀") == "any"
    assert lab.readout("Mean predictive variance") == np.inf
    assert "flat prior" in lab.notes


def test_the_belief_opens_large_and_whole(lab):
    plot, density = lab.canvas.plots["posterior"], lab.layer("posterior.density")
    for axis, values in ((plot.x_axis, density.xs), (plot.y_axis, density.ys)):
        along = axis.to_unit(values)
        assert along.min() > 0 and along.max() < 1 and np.ptp(along) > 0.5


def test_a_stubborn_prior_leaves_the_truth_in_sight(lab):
    lab.example("A stubborn prior")
    assert lab.canvas.plots["posterior"].y_axis.high > 0.5
