"""Bias and variance as the basis grows, for small data sets and for large ones."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.changes import changed
from ....experiment.design import with_one_input
from ....experiment.experiment import Experiment
from ....experiment.result import Readout, Result, Table
from ....experiment.stand_in import source_note, steady_source_of
from ....experiment.wording import input_note
from ...model import ViewModel
from ..spread import Spread, spread_of
from ..trials import Terms, affordable_sets, draws_of
from ..wording import BIAS_COLOUR, VARIANCE_COLOUR, term_formulas
from .examples import EXAMPLES
from .series import Family, Series, series_of
from .settings import ComplexitySettings

TEST_POINTS = 400
MOST_EVEN_SIZES = 15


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


def _error_axis(series: list[Series]) -> Axis:
    """Leaves out terms too small to matter, and the top of a peak that would flatten the rest."""
    totals = np.concatenate([each.terms.total for each in series])
    parts = np.concatenate([[each.terms.bias2, each.terms.variance] for each in series], axis=1)
    least = max(float(totals.min()), 1e-12 * float(np.median(totals)))
    low, high = max(parts.min(), 1e-3 * least), min(totals.max(), 1e11 * least)
    return Axis.around("squared error", low, high, scale="log")


def compute(experiment: Experiment, settings: ComplexitySettings) -> ComplexityResult:
    s, experiment = settings, with_one_input(experiment)
    source = steady_source_of(experiment)
    notes = (*source_note(experiment, "unpenalised"), *input_note(experiment))
    if experiment.basis.kind == "columns":
        experiment = changed(experiment, {"basis.kind": "polynomial"})
        notes += ("A table's columns cannot grow in number, so polynomials are used.",)
    basis = experiment.basis.model_copy(update={"size": 0, "centres": None})
    family = Family(basis, experiment.frame, experiment.columns.input, experiment.penalty.bias)
    counts, functions = (s.few, s.many), _sizes(s, basis.bias)
    sizes = np.add(functions, basis.bias)
    sets, fewer = affordable_sets(s.sets, [(count, int(M)) for count in counts for M in sizes])
    draws = [draws_of(source, s.seed, sets, count, TEST_POINTS) for count in counts]
    series = [series_of(each, family, functions, s.lam) for each in draws]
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
            name: Table.of({"basis functions": functions, "M": sizes, **each.terms.columns()})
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
