"""Bias and variance as the basis grows, for small data sets and for large ones."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.progress import checkpoint

from ....experiment.axis import Axis
from ....experiment.changes import changed
from ....experiment.design import with_one_input
from ....experiment.experiment import Experiment
from ....experiment.features import Features, features_of
from ....experiment.frame import Frame
from ....experiment.memory import remembered
from ....experiment.result import Readout, Result, Table
from ....experiment.shared_settings import Basis, Columns
from ....experiment.source import Source
from ....experiment.stand_in import source_note, source_of
from ....experiment.wording import input_note
from ...model import ViewModel
from ..spread import Spread, spread_of
from ..trials import Terms, Trial, affordable_sets, draws_of
from ..wording import BIAS_COLOUR, VARIANCE_COLOUR, term_formulas
from .examples import EXAMPLES
from .settings import ComplexitySettings

TEST_POINTS = 400
MOST_EVEN_SIZES = 15


@dataclass(frozen=True)
class Family:
    """The shared basis at several sizes."""

    basis: Basis
    sizes: tuple[int, ...]
    frame: Frame
    column: int
    penalise_bias: bool

    def features(self, size: int, x: Array) -> Features:
        """Columns are standardised, if at all, over `x`."""
        basis = self.basis.model_copy(update={"size": size})
        names = ("x",) * len(self.frame.inputs)
        features = features_of(basis, self.frame, Columns(input=self.column), names)
        return features.standardised_on(features.at(x)) if basis.standardised else features


@dataclass(frozen=True)
class Series:
    """One N. An entry for each size, with a row of weights for each data set."""

    features: list[Features]
    weights: list[Array]
    terms: Terms


@dataclass(frozen=True)
class Panel:
    count: int
    terms: Terms
    spread: Spread


@dataclass(frozen=True, kw_only=True)
class ComplexityResult(Result):
    # M for each model that was tried, and for the one at the cursor.
    sizes: Array
    size: int
    axes: tuple[Axis, Axis]
    panels: list[Panel]


def _sizes(settings: ComplexitySettings, bias: bool) -> tuple[int, ...]:
    """Even steps, and the sizes around M = N, where the peak is too sharp to step over."""
    largest = settings.largest
    step = 1 if largest <= 10 else 2 * math.ceil(largest / 2 / MOST_EVEN_SIZES)
    peaks = [count - bias + off for count in (settings.few, settings.many) for off in (-1, 0, 1)]
    sizes = {*range(step, largest, step), 2, largest, *peaks}
    return tuple(sorted(size for size in sizes if 0 < size <= largest))


@remembered
def _series(source: Source, family: Family, count: int, lam: float, sets: int, seed: int) -> Series:
    draws = draws_of(source, seed, sets, count, TEST_POINTS)
    models, weights, terms = [], [], []
    for index, size in enumerate(family.sizes):
        checkpoint(index / len(family.sizes))
        features = family.features(size, draws.test_x)
        penalised = np.ones(len(features), dtype=bool)
        penalised[: features.bias] = family.penalise_bias
        trial = Trial(draws, features, penalised, family.basis.weighted)
        fitted = trial.weights(np.array([lam]))
        each = trial.terms(fitted)
        models.append(features)
        weights.append(fitted[0])
        terms.append([each.bias2[0], each.variance[0], each.test[0]])
    bias2, variance, test = np.transpose(terms)
    return Series(models, weights, Terms(bias2, variance, draws.noise, test))


def _error_axis(series: list[Series]) -> Axis:
    """Leaves out terms too small to matter, and the top of a peak that would flatten the rest."""
    totals = np.concatenate([each.terms.total for each in series])
    parts = np.concatenate([[each.terms.bias2, each.terms.variance] for each in series], axis=1)
    least = max(float(totals.min()), 1e-12 * float(np.median(totals)))
    low, high = max(parts.min(), 1e-3 * least), min(totals.max(), 1e11 * least)
    return Axis.around("squared error", low, high, scale="log")


def compute(experiment: Experiment, settings: ComplexitySettings) -> ComplexityResult:
    s, experiment = settings, with_one_input(experiment)
    source, notes = source_of(experiment), (*source_note(experiment), *input_note(experiment))
    if experiment.basis.kind == "columns":
        experiment = changed(experiment, {"basis.kind": "polynomial"})
        notes += ("A table's columns cannot grow in number, so polynomials are used.",)
    basis = experiment.basis.model_copy(update={"size": 0, "centres": None})
    family = Family(
        basis,
        _sizes(s, basis.bias),
        experiment.frame,
        experiment.columns.input,
        experiment.penalty.bias,
    )
    counts, sizes = (s.few, s.many), np.add(family.sizes, basis.bias)
    sets, fewer = affordable_sets(s.sets, [(count, int(M)) for count in counts for M in sizes])
    series = [_series(source, family, count, s.lam, sets, s.seed) for count in counts]
    at = int(np.abs(sizes - s.weights).argmin())
    panels = [
        Panel(count, each.terms, spread_of(experiment, source, each.features[at], each.weights[at]))
        for count, each in zip(counts, series, strict=True)
    ]
    if s.lam == 0 and sizes[-1] > min(counts):
        notes += ("Past M = N many weights fit the points. These are the smallest that do.",)
    return ComplexityResult(
        sizes=sizes,
        size=int(sizes[at]),
        axes=(Axis.around("weights M", sizes, scale="integer", margin=0.03), _error_axis(series)),
        panels=panels,
        formulas=term_formulas(experiment),
        readouts=tuple(readout for panel in panels for readout in _readouts(panel, at)),
        notes=(*notes, *fewer),
        numbers=lambda: {
            name: Table.of({"basis functions": family.sizes, "M": sizes, **each.terms.columns()})
            for name, each in zip(("Few points", "Many points"), series, strict=True)
        },
    )


def _readouts(panel: Panel, at: int) -> tuple[Readout, Readout]:
    bias2, variance = float(panel.terms.bias2[at]), float(panel.terms.variance[at])
    return (
        Readout(f"Bias², N = {panel.count}", bias2, "At the cursor.", BIAS_COLOUR),
        Readout(f"Variance, N = {panel.count}", variance, "At the cursor.", VARIANCE_COLOUR),
    )


MODEL = ViewModel(
    settings=ComplexitySettings,
    title="Complexity",
    hint="Drag M: more weights cut the bias but raise the variance, unless N is large.",
    about=(
        "The shared kind of basis is tried at many sizes, each on many data sets. A small basis "
        "cannot follow the truth: bias. A large one follows the noise: variance, which more "
        "points hold down. At M = N the fit is forced through every point and the variance peaks. "
        "Beyond that there is a choice of exact fits, and the one with the smallest weights can "
        "be calm again, so the error falls a second time: double descent. With L data sets, "
        "the measured bias² is too high by about variance/L, which shows at the peak."
    ),
    compute=compute,
    controls=(
        "basis.kind",
        "basis.tied",
        *ComplexitySettings.paths("largest", "few", "many", "lam"),
    ),
    more=ComplexitySettings.paths("sets", "seed"),
    examples=EXAMPLES,
)
