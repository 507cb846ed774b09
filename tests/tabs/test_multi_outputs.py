from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from pytest import approx
from scipy.stats import multivariate_normal
from sklearn.linear_model import LinearRegression

from linreg_gui.plots.network_parts import RADIUS

from .situations import columns, table


@pytest.fixture
def outputs(lab):
    lab.show("multi.outputs")
    return lab


def assert_maximises_the_assumed_likelihood(lab):
    Phi, T, assumed = lab.table("Φ"), lab.table("T"), lab.table("Assumed Σ")
    precision = np.linalg.inv(assumed)
    stacked = np.linalg.solve(np.kron(Phi.T @ Phi, precision), (Phi.T @ T @ precision).ravel())
    for name in ("W", "W, refitted"):
        assert lab.table(name).ravel() == approx(stacked)
    densities = multivariate_normal(cov=assumed).logpdf(T - Phi @ lab.table("W"))
    assert lab.readout("Log likelihood") == approx(densities.sum())


def test_the_covariance_of_two_targets(outputs):
    outputs.example("Two correlated targets")
    entries = [outputs.readout(f"Σᴍʟ ({at})") for at in ("1, 1", "1, 2", "2, 2")]
    assert entries == approx([0.0218, 0.0217, 0.0453], abs=5e-5)
    assert outputs.table("True Σ") == approx(np.array([[0.04, 0.03], [0.03, 0.0625]]))
    for layer, name in (("fitted", "Σᴍʟ"), ("true", "True Σ"), ("assumed", "Assumed Σ")):
        ellipse = np.array(outputs.layer(f"cloud.{layer}").plotted())
        assert (ellipse * np.linalg.solve(outputs.table(name), ellipse)).sum(axis=0) == approx(4)


def test_the_assumed_covariance_moves_the_likelihood_and_not_the_weights(outputs):
    W, first = outputs.table("W"), outputs.readout("Log likelihood")
    for grip, by in ((0, QPoint(15, 30)), (1, QPoint(5, -20))):
        to = outputs.handle("cloud.grips", grip) + by
        outputs.drag(outputs.handle("cloud.grips", grip), to)
        assert (outputs.handle("cloud.grips", grip) - to).manhattanLength() <= 4
    assert outputs.readout("Log likelihood") < first
    assert outputs.table("W, refitted") == approx(W, rel=1e-11)
    assert outputs.readout("Change in W") < 1e-12
    assert_maximises_the_assumed_likelihood(outputs)
    outputs.press("Assume Σᴍʟ")
    assert outputs.table("Assumed Σ") == approx(outputs.table("Σᴍʟ"))
    assert outputs.readout("Log likelihood") > first


def test_many_points_recover_the_true_covariance(outputs):
    outputs.set({"generator.count": 20_000, "multi.outputs.rho": -0.8})
    assert outputs.table("Σᴍʟ") == approx(np.array([[0.04, -0.04], [-0.04, 0.0625]]), rel=0.05)


def test_a_table_of_several_targets(outputs):
    outputs.load(columns(4, 3))
    outputs.set({"multi.outputs.first": 2, "multi.outputs.assumed_rho": 0.7})
    X, T = outputs.experiment.points.inputs, outputs.experiment.points.targets
    residuals = T - LinearRegression().fit(X, T).predict(X)
    assert outputs.table("Σᴍʟ") == approx(np.cov(residuals.T, bias=True))
    assert outputs.layer("cloud.residuals").xs == approx(residuals[:, 2])
    assert outputs.layer("network.outputs").xs.size == 3
    assert not outputs.notes and not outputs.layer("cloud.true").xs.size
    assert_maximises_the_assumed_likelihood(outputs)


def test_dragging_one_target_leaves_the_others_weights(outputs):
    outputs.load(columns(1, 2))
    W, at = outputs.table("W"), outputs.handle("second.points", 3)
    x = outputs.experiment.points.inputs
    outputs.drag(at, at + QPoint(0, 25))
    assert outputs.experiment.points.inputs == approx(x)
    assert outputs.table("W")[:, 0] == approx(W[:, 0])
    assert outputs.table("W")[:, 1] != approx(W[:, 1])


def test_made_up_points_cannot_be_edited(outputs):
    outputs.load(table([1, 2, 3], [2, 4, 7]))
    assert "running example" in outputs.notes
    assert not outputs.canvas.plots["first"].handles()


def test_the_likelihood_of_weighted_points_is_that_of_their_targets(outputs):
    start, sigmas = columns(1, 2), np.linspace(0.5, 3, 40)
    outputs.load(start)
    outputs.set({"points": replace(start.points, sigmas=sigmas), "basis.weighted": True})
    residuals, assumed = outputs.table("R") * sigmas[:, None], outputs.table("Assumed Σ")
    each = [
        multivariate_normal(cov=sigma**2 * assumed).logpdf(residual)
        for residual, sigma in zip(residuals, sigmas, strict=True)
    ]
    assert outputs.readout("Log likelihood") == approx(sum(each))


def test_the_networks_discs_fit_a_narrow_column(outputs):
    network = outputs.canvas.plots["network"]
    (left, right), _ = network.to_pixels([network.input.xs[0], network.outputs.xs[0]], 0)
    assert left > RADIUS and right < network.box.width() - RADIUS
