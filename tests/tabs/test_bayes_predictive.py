import numpy as np
import pytest
from scipy import stats

from linreg_gui.experiment.design import design_of

from .situations import columns, running, table


@pytest.fixture
def lab(lab):
    lab.show("bayes.predictive")
    return lab


def printed(values):
    return pytest.approx(values, abs=5e-5)


def test_the_running_example(lab):
    lab.example("Seven bumps")
    mean = [0.1045, 0.2821, -0.5262, -0.7119, 0.0370, 0.3497, 0.8444, 0.1350]
    assert lab.table("Weights", "mean") == printed(mean)
    assert lab.readout("Log evidence") == printed(-2.6860)
    assert (lab.readout("Mean at probe"), lab.readout("± sd")) == printed((0.0018, 0.2138))
    lab.example("Beyond the data")
    assert (lab.readout("Mean at probe"), lab.readout("± sd")) == printed((0.1260, 0.4055))


def test_the_band_collapses_to_the_noise_far_from_the_bumps(lab):
    lab.example("The band collapses")
    doubt = lab.table("Band", "weights")
    assert doubt[[0, -1]].max() < 1e-3 * doubt.max()
    assert lab.readout("± sd") == printed(0.2)


def test_ridge_meets_the_map_curve_at_alpha_over_beta(lab):
    lab.example("Match ridge to MAP")
    assert lab.readout("Ridge − MAP") > 0.1
    lab.type("penalty.lam", "0.08")
    assert lab.readout("Ridge − MAP") < 1e-12
    assert lab.layer("data.ridge").ys == pytest.approx(lab.layer("data.fit").ys)


def test_the_kernel_at_a_dragged_probe_weighs_the_targets_into_the_mean(lab):
    lab.drag(lab.handle("kernel.probe"), lab.pixel("kernel", 0.6, 0))
    assert lab.result.probe == pytest.approx(0.6, abs=0.01)
    _, t, kernel = lab.table("Kernel").T
    assert kernel @ t == pytest.approx(lab.readout("Mean at probe"))


def test_the_band_on_a_table_is_narrowest_at_the_data(lab):
    lab.load(table(np.arange(100, 105), [3.1, 3.9, 5.2, 5.8, 7.1]))
    x, total = lab.table("Band", "x"), lab.table("Band", "total")
    assert x[total.argmin()] == pytest.approx(102)


def test_weighted_points_have_their_own_noise(lab):
    lab.load(running({"basis.weighted": True, "generator.noise": "varying", "prior.beta": 2}))
    design = design_of(lab.experiment)
    covariance = design.rows @ design.rows.T / 2 + np.diag((0.05 + 0.3 * abs(design.x)) ** 2) / 2
    marginal = stats.multivariate_normal(cov=covariance).logpdf(design.targets)
    assert lab.readout("Log evidence") == pytest.approx(marginal)
    assert lab.table("At the probe")[-1, 0] == pytest.approx(0.05 / 2**0.5)


def test_several_inputs_all_count_while_one_of_them_varies(lab):
    lab.load(columns(4, 1))
    design, prior = design_of(lab.experiment), lab.experiment.prior
    S = np.linalg.inv(
        np.diag(prior.alpha * design.penalised) + prior.beta * design.Phi.T @ design.Phi
    )
    mean = prior.beta * S @ design.Phi.T @ design.t
    phi = design.Phi.mean(axis=0)
    phi[1] = 0  # the probe starts in the middle of its input's range
    assert lab.readout("Mean at probe") == pytest.approx(phi @ mean)
    assert lab.readout("± sd") ** 2 == pytest.approx(1 / prior.beta + phi @ S @ phi)
    points, fit = lab.layer("data.points"), lab.layer("data.fit")
    drawn = points.ys - np.interp(points.xs, fit.xs, fit.ys)
    assert drawn == pytest.approx(design.t - design.Phi @ mean)
    assert "held at their means" in lab.notes


def test_the_kernel_of_weighted_points_adds_up_to_the_mean(lab):
    lab.load(running({"basis.weighted": True, "generator.noise": "varying", "prior.beta": 2}))
    lab.set({"bayes.predictive.probe": 0.4})
    x, t, kernel = lab.table("Kernel").T
    assert kernel @ t == pytest.approx(lab.readout("Mean at probe"))
    curve = lab.layer("kernel.curve")
    assert np.interp(x, curve.xs, curve.ys) == pytest.approx(kernel, abs=0.02)
