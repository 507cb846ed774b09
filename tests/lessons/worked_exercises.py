"""Each exercise worked without its check: the answer, then what else its texts quote."""

import numpy as np
from scipy import stats

from linreg_gui.experiment.design import design_of
from linreg_gui.experiment.points import Points
from linreg_gui.tabs.catalogue import edited, model_of

DISTANCE = "Distance ‖w − w*‖"


def seen(view, experiment, shared=None, **own):
    """The readouts and the tables that a student would see."""
    changes = {f"{view}.{name}": value for name, value in own.items()} | (shared or {})
    result = model_of(view).run(edited(experiment, changes)).result
    tables = {name: table.values for name, table in result.tables.items()}
    return {readout.label: readout.value for readout in result.readouts} | tables


def eigenvalues(experiment, changes=None):
    return np.linalg.svd(design_of(edited(experiment, changes or {})).Phi)[1][::-1] ** 2


def flat_sum(e):
    widths, answer = (0.1, 0.25, 0.5), []
    for width in widths:
        changes = {"basis.width": width}
        answer += [eigenvalues(e, changes)[0], seen("sgd.modes", e, changes)[DISTANCE]]
    return answer, widths


def projections(e):
    _, ranks, training, true = seen("geometry.hat", e, extra=21)["Errors"].T
    assert (np.diff(training) <= 0).all() and ranks[-1] < len(ranks) - 1
    count = len(e.points)
    return [count - np.linalg.matrix_rank(design_of(e).Phi), count - ranks[-1], true.argmin()], [
        true.min()
    ]


def weighting(e):
    line = {"basis.kind": "polynomial", "basis.size": 1}
    cases = ({"basis.size": 7}, True), (line, True), (line, False)
    ratios = [seen("data.noise", e, basis, inside=on)["Expected ratio"] for basis, on in cases]
    ends = e.generator.noise_level(np.array([0.0, 1.0]))
    return ratios, [ends[0], ends[1] - ends[0]]


def noise_estimate(e):
    sigma, size = e.generator.sigma, 7 + e.basis.bias
    enough = seen("data.noise", e, {"basis.size": 7, "generator.count": 10 * size})
    assert np.isclose(enough["(N − M)/N × σ²"], 0.9 * sigma**2)
    mean = seen("data.noise", e, {"basis.size": 7})["Mean σ²ᴍʟ"]
    return [(30 - size) / 30 * sigma**2, 10 * size], [sigma, sigma**2, mean]


def modes(e):
    eta, lam, (low, high) = 0.04, 0.1, eigenvalues(e)[[0, -1]]
    steps = -1 / np.log(1 - eta * np.array([low, low + lam]))
    return [1 - eta * high, *steps, 2 / (high + lam)], [eta, lam, low, high, high + lam, 2 / high]


def standardising(e):
    on, rates = {"basis.standardised": True}, (0.1, 0.2, 0.3, 0.4, 0.5)
    distances = {eta: seen("sgd.modes", e, on, eta=eta)[DISTANCE] for eta in rates}
    before, after = eigenvalues(e), eigenvalues(e, on)
    stable = max(eta for eta in rates if distances[eta] < 1e5)
    return [after[-1] / after[0], stable, distances[0.1]], [
        *rates,
        before[-1] / before[0],
        seen("sgd.modes", e)[DISTANCE],
    ]


def batches(e):
    sizes = (1, 5, 30)
    long, short = (
        [seen("sgd.surface", e, batch=size, eta=eta, epochs=epochs)[DISTANCE] for size in sizes]
        for eta, epochs in ((0.03, 25), (0.2, 1))
    )
    return [*long, sizes[np.argmin(short)]], [0.03, 0.2, *short]


def lasso_race(e):
    strict = seen("lasso.solvers", e, {"penalty.lam": 0.1})
    loose = seen("lasso.solvers", e, {"penalty.lam": 0.1}, tolerance=0.001)
    exact, ista = np.count_nonzero(strict["Weights"][:, -1]), loose["Weights"][:, 0]
    answer = [strict["Coordinate sweeps"], exact, loose["ISTA steps"], np.count_nonzero(ista)]
    tolerance = e.settings(model_of("lasso.solvers").settings).tolerance
    return answer, [0.1, 0.001, tolerance, strict["Steps"][0, 0]]


def pinball(e):
    demand = stats.lognorm(e.settings(model_of("loss.decision").settings).skew)
    return [0.9, demand.ppf(0.9), demand.cdf(demand.mean())], [demand.mean()]


def bias_variance(e):
    tables = seen("bias-variance.complexity", e)
    bumps, _, _, variance, noise, total, _ = tables["Few points"].T
    most = variance[-1], tables["Many points"][-1, 3]
    answer = [bumps[total.argmin()], bumps[variance < noise][-1], most[0] / most[1]]
    return answer, [noise[0], *most, e.views["bias-variance.complexity"]["lam"]]


def two_bells(e):
    s = e.settings(model_of("loss.decision").settings)
    shown = seen("loss.decision", e, q=0.5)
    (trap,) = set(shown["Minima"][:, 0]) - {shown["Best f"]}
    answer = [shown["Mean"], shown["Median"], shown["Best f"], trap]
    return answer, [0.5, s.sd1, s.mean2, s.sd2]


def in_words(e):
    return [], []


def ridge_as_map(e):
    sigmas = np.array([0.2, 0.6])
    lams = e.prior.alpha * sigmas**2
    for sigma, lam in zip(sigmas, lams, strict=True):
        changes = {"prior.beta": float(sigma**-2), "penalty.lam": float(lam)}
        assert seen("bayes.predictive", e, changes)["Ridge − MAP"] < 1e-12
    return lams, [*sigmas, *sigmas**2]


def five_points(e):
    variances = [
        seen("bayes.update", e, {"points": Points.of(x, np.zeros(5))})["Mean predictive variance"]
        for x in ([-1, -1, 1, 1, 1], np.linspace(-1, 1, 5))
    ]
    return [], [*variances, 1 / e.prior.beta]


def degree(e):
    evidence, *_, validation, true = seen("selection.models", e, {"prior.alpha": 0.005})["Models"].T
    picks = [evidence.argmax(), validation.argmin()]
    return [*picks, true[picks[1]] / true[picks[0]]], [0.005, *true[picks]]


# In the order of the sheet, each with a change to the experiment that changes its answer.
WORKED = {
    flat_sum: {"basis.size": 5, "sgd.modes.epochs": 20},
    projections: {"basis.size": 4},
    weighting: {"generator.sigma_formula": "0.1exp(2x)"},
    noise_estimate: {"generator.sigma": 0.5, "basis.bias": False},
    modes: {"basis.width": 0.2},
    standardising: {"basis.width": 0.15, "sgd.modes.epochs": 300},
    batches: {"sgd.surface.start": (2, -1)},
    lasso_race: {"basis.size": 5},
    pinball: {"loss.decision.skew": 0.9},
    bias_variance: {"generator.sigma": 0.6, "bias-variance.complexity.sets": 20},
    two_bells: {"loss.decision.mean1": -2},
    in_words: {},
    ridge_as_map: {"prior.alpha": 0.5},
    five_points: {},
    degree: {"generator.seed": 3},
}
