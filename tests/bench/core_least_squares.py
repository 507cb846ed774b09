"""Least squares, ridge, leave-one-out, bias–variance and Bayesian fits against their peers."""

import numpy as np
from sklearn.linear_model import BayesianRidge, LinearRegression, Ridge, RidgeCV

from core.bias_variance import ridge_bias_variance
from core.cross_validation import leave_one_out_error
from core.evidence import maximize_evidence
from core.least_squares import fit_least_squares
from core.posterior import posterior
from core.ridge import fit_ridge, ridge_path
from tests.core.running import bumps, draw, truth

from .race import Race

LAMS = np.exp(np.linspace(-8, 4, 49))
NO_HYPERPRIOR = {"alpha_1": 0, "alpha_2": 0, "lambda_1": 0, "lambda_2": 0, "fit_intercept": False}


def within(tolerance):
    return lambda ours, peer: np.abs(ours - peer).max() <= tolerance * np.abs(peer).max()


def bump_problem(count):
    x, t = draw(np.random.default_rng(4), count)
    return bumps(x), t


def ridge_for_every_lam(Phi, t):
    return Ridge(LAMS, fit_intercept=False).fit(Phi, np.tile(t[:, None], len(LAMS)))


def least_squares(count, target):
    rng = np.random.default_rng(0)
    Phi = rng.standard_normal((count, 21))
    t = Phi @ rng.standard_normal(21) + rng.standard_normal(count)
    peers = {
        "numpy.linalg.lstsq": lambda: np.linalg.lstsq(Phi, t)[0],
        "LinearRegression": lambda: LinearRegression(fit_intercept=False).fit(Phi, t).coef_,
    }
    for name, peer in peers.items():
        job = f"least squares, {count:,} × 21"
        yield Race(
            job, name, lambda: fit_least_squares(Phi, t).weights, peer, within(1e-11), target
        )


def leave_one_out(count, target):
    Phi, t = bump_problem(count)
    model = RidgeCV(LAMS, fit_intercept=False, store_cv_results=True)
    yield Race(
        f"leave-one-out, {count} × 8, 49 λ",
        "RidgeCV",
        lambda: leave_one_out_error(Phi, t, LAMS),
        lambda: model.fit(Phi, t).cv_results_.mean(axis=0),
        within(1e-7),
        target,
    )


def bias_variance(sets, target):
    rng = np.random.default_rng(11)
    x, targets = draw(rng, (sets, 25))
    test_x = rng.uniform(-1, 1, 2000)
    designs, test_design, h = bumps(x, 20, 0.1), bumps(test_x, 20, 0.1), truth(test_x)

    def ours():
        study = ridge_bias_variance(designs, targets, test_design, h, LAMS)
        return np.array([study.bias2, study.variance])

    def peer():
        mean, mean_square = np.zeros((2, len(h), len(LAMS)))
        for Phi, t in zip(designs, targets, strict=True):
            y = ridge_for_every_lam(Phi, t).predict(test_design)
            mean += y / sets
            mean_square += y * y / sets
        return np.mean([(mean - h[:, None]) ** 2, mean_square - mean**2], axis=1)

    job = f"bias–variance, {sets} sets × 49 λ × 2000 test points"
    yield Race(job, "Ridge", ours, peer, within(1e-8), target)


def ridge(count, target):
    Phi, t = bump_problem(count)
    yield Race(
        f"ridge, {count} × 8",
        "Ridge",
        lambda: fit_ridge(Phi, t, 0.1).weights,
        lambda: Ridge(0.1, fit_intercept=False).fit(Phi, t).coef_,
        within(1e-9),
        target,
    )
    yield Race(
        f"ridge path, {count} × 8, 49 λ",
        "Ridge",
        lambda: ridge_path(Phi, t).weights(LAMS),
        lambda: ridge_for_every_lam(Phi, t).coef_,
        within(1e-8),
        target,
    )


def bayes(count, target):
    Phi, t = bump_problem(count)
    # One step from the peak stays on it, which is how scikit-learn can be held to given values.
    peak = maximize_evidence(Phi, t)
    held = BayesianRidge(max_iter=1, alpha_init=peak.beta, lambda_init=peak.alpha, **NO_HYPERPRIOR)
    yield Race(
        f"posterior, {count} × 8",
        "BayesianRidge",
        lambda: posterior(Phi, t, peak.alpha, peak.beta).covariance,
        lambda: held.fit(Phi, t).sigma_,
        within(1e-5),
        target,
    )
    yield Race(
        f"evidence maximised, {count} × 8",
        "BayesianRidge",
        lambda: maximize_evidence(Phi, t).alpha,
        lambda: BayesianRidge(tol=1e-8, **NO_HYPERPRIOR).fit(Phi, t).lambda_,
        within(1e-5),
        target,
    )


def races():
    # Ten million rows would take 1.7 GB, and each peer copies them.
    yield from least_squares(100_000, 2)
    yield from least_squares(1_000_000, 3)
    for job, size, target in [
        (leave_one_out, 30, 20),
        (bias_variance, 200, 30),
        (ridge, 300, 2),
        (bayes, 300, 2),
    ]:
        yield from job(size // 10, 2)
        yield from job(size, target)
        yield from job(size * 10, 2)
