"""Exercises on what least squares makes of noise."""

import math

import numpy as np

from ...experiment.experiment import Experiment
from ..answers import Part
from .asking import asking, fitted, ratio, readout, require_generator, whole

SEVEN_BUMPS = {"basis.kind": "gaussian", "basis.size": 7}
LINE = {"basis.kind": "polynomial", "basis.size": 1}


@asking(
    whole("the trace of I − P before the extra bumps"),
    whole("its trace with all the columns"),
    whole("the number of columns with least true error"),
)
def projections(experiment: Experiment) -> list[float]:
    require_generator(experiment)
    grown = fitted("geometry.hat", experiment, extra=21, step=None)
    before = fitted("geometry.hat", experiment, extra=21, step=grown.shared)
    count = len(experiment.points)
    traces = [round(count - readout(each, "Trace of P")) for each in (before, grown)]
    return [*traces, int(np.nan_to_num(grown.honest, nan=np.inf).argmin())]


@asking(
    Part("the ratio for 7 bumps"),
    Part("the ratio for a line"),
    Part("the ratio for a line that misses the truth"),
)
def weighting(experiment: Experiment) -> list[float]:
    require_generator(experiment)
    contests = (
        fitted("data.noise", experiment, basis, question="weighting", inside=inside)
        for basis, inside in ((SEVEN_BUMPS, True), (LINE, True), (LINE, False))
    )
    return [readout(contest, "Expected ratio") for contest in contests]


@asking(Part("the expected estimate"), Part("the fewest points", tolerance=0, margin=1))
def noise_estimate(experiment: Experiment) -> list[float]:
    require_generator(experiment)
    shared = SEVEN_BUMPS | {"generator.count": 30}
    result = fitted("data.noise", experiment, shared, question="variance", inside=True)
    # The estimate falls short by the share M/N, which is a tenth at N = 10M.
    summary = result.tables["Summary"]
    size = summary.values[summary.rows.index("M (the rank of Φ)"), 0]
    return [result.answer.shrunk, 10 * size]


@asking(
    whole("the best number of bumps"),
    whole("the most with a variance below the noise"),
    Part("the ratio of the variances"),
)
def bias_variance(experiment: Experiment) -> list[float]:
    result = fitted("bias-variance.complexity", experiment, few=25, many=100, largest=20)
    few, many = (panel.terms for panel in result.panels)
    bumps = result.sizes - experiment.basis.bias
    return [
        bumps[few.total.argmin()],
        max(bumps[few.variance < few.noise], default=math.nan),
        ratio(few.variance[-1], many.variance[-1]),
    ]
