"""The density that the decision is made under."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.densities import Density, Gaussian, LogNormal
from core.mixture import Mixture

from ....experiment.design import with_one_input
from ....experiment.experiment import Experiment
from ....experiment.fit import fit_of
from ....experiment.picture import Picture, picture_of
from ....experiment.settings import Span
from ....experiment.wording import input_note
from ...belief_wording import in_notation
from .settings import DecisionSettings, prediction_span

NARROWEST_NOISE = 1e-3  # of the spread of the targets


@dataclass(frozen=True)
class Probe:
    """The shared fit, and the predictive Gaussian drawn on its side at x₀."""

    picture: Picture
    x: float
    bell: tuple[Array, Array]


@dataclass(frozen=True)
class Belief:
    density: Density
    # The stretch of t to show, at the least.
    span: Span
    formula: str
    probe: Probe | None = None
    notes: tuple[str, ...] = ()


def belief_of(experiment: Experiment, settings: DecisionSettings) -> Belief:
    s, (low, high) = settings, prediction_span(experiment)
    if s.density == "lognormal":
        return Belief(LogNormal(0.0, s.skew), (low, high), r"\ln t\sim\mathcal{N}(0,s^2)")
    if s.density == "mixture":
        mixture = Mixture((s.share, 1 - s.share), (s.mean1, s.mean2), (s.sd1, s.sd2))
        first, last = mixture.plot_range
        formula = r"p=\sum_k\pi_k\,\mathcal{N}(\mu_k,\sigma_k^2)"
        return Belief(mixture, (min(low, first), max(high, last)), formula)
    return _of_the_model(with_one_input(experiment), s.probe)


def _of_the_model(experiment: Experiment, probe: float) -> Belief:
    fit = fit_of(experiment)
    picture, (left, right) = picture_of(experiment, fit.weights), fit.design.x_span
    x = float(np.clip(probe, left, right))
    mean = float(fit.at(np.array([x]))[0])
    notes = (*fit.notes, *input_note(experiment))
    sd, narrowest = fit.rms, max(NARROWEST_NOISE * experiment.t_spread, 1e-13 * abs(mean))
    if not sd >= narrowest:
        sd = narrowest
        notes += ("The fit leaves next to no noise, so a narrow bell stands in for a spike.",)
    z = np.linspace(-3.5, 3.5, 41)
    inwards = 1 if x < left + 0.8 * (right - left) else -1
    bell = x + inwards * 0.18 * (right - left) * np.exp(-(z**2) / 2), mean + sd * z
    span = min(picture.t_axis.low, mean - 4 * sd), max(picture.t_axis.high, mean + 4 * sd)
    noise = in_notation(experiment, r"\beta^{-1}_{\mathrm{ML}}", r"\sigma^2_{\mathrm{ML}}")
    formula = rf"t\sim\mathcal{{N}}(y(x_0),{noise})"
    return Belief(Gaussian(mean, sd), span, formula, Probe(picture, x, bell), notes)
