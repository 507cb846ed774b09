"""Many data sets with the same inputs and fresh noise, and what least squares makes of them.

With the inputs fixed, a fit is a linear map of the targets. So one factorisation serves every data
set, and the exact averages over all possible data sets come with it.
"""

from dataclasses import dataclass

import numpy as np

from core import fit_least_squares
from core.arrays import Array
from core.progress import checkpoint
from core.rank import independent_columns

from ....experiment.design import Design
from ....experiment.generator import Generator
from ....experiment.memory import remembered
from ....experiment.refusal import Refusal
from ....experiment.source import Source
from ...subset import spread_out

MOST_POINTS, GRID_POINTS = 2000, 121
# No point is trusted more than this many times the noisiest: 1/σ(x) may be infinite.
MOST_TRUST = 1e6
LARGEST_MISS = 1e150  # Its square can still be summed over all the data sets.


@dataclass(frozen=True, eq=False)
class Ensemble:
    x: Array
    rows: Array
    grid: Array
    grid_rows: Array
    # h and σ at the points, and over the grid.
    truth: Array
    levels: Array
    grid_truth: Array
    grid_levels: Array
    # t − h, a row for each data set.
    noise: Array
    # Whether the noise was even, and has been made to grow towards the ends.
    stretched: bool


@remembered
def ensemble_of(
    design: Design,
    source: Source,
    sets: int,
    seed: int,
    *,
    inside: bool,
    uneven: bool,
    table_levels: tuple[float, ...] = (),
) -> Ensemble:
    """`inside` swaps the truth for the model's closest curve. `uneven` asks for a σ(x)."""
    if isinstance(source, Generator):
        span = source.low, source.high
        x = source.draw_inputs(np.random.default_rng(source.seed), min(source.count, MOST_POINTS))
    else:
        span, x = design.x_span, design.x[spread_out(len(design.x), MOST_POINTS)]
    grid, count = np.linspace(*span, GRID_POINTS), len(x)
    everywhere = np.append(x, grid)
    rows, truth = design.features.at(everywhere), source.truth(everywhere)
    levels = np.sqrt(source.variance(everywhere))
    shocks = source.draw_shocks(np.random.default_rng([seed, 2]), (sets, count))
    if table_levels:
        order = np.argsort(x)
        levels = np.append(table_levels, np.interp(grid, x[order], np.array(table_levels)[order]))
        noise = levels[:count] * shocks
    else:
        noise = source.targets(x, shocks) - truth[:count]
    if stretched := bool(uneven and np.ptp(levels) == 0 and levels.any()):
        stretch = 0.25 + 1.5 * np.abs(2 * (everywhere - span[0]) / (span[1] - span[0]) - 1)
        levels, noise = levels * stretch, noise * stretch[:count]
    if inside and isinstance(source, Generator):  # a table's stand-in is a fit already
        truth = rows @ fit_least_squares(rows[count:], truth[count:]).weights
    at, over = slice(count), slice(count, None)
    points = truth[at], levels[at]
    return Ensemble(
        x, rows[at], grid, rows[over], *points, truth[over], levels[over], noise, stretched
    )


@dataclass(frozen=True)
class Fits:
    """One method on every data set."""

    rank: int
    # The fit minus the truth over the grid, a row for each data set, and its mean square.
    misses: Array
    errors: Array
    # The exact root mean square of the miss at each x.
    expected_miss: Array
    # The mean squared (weighted) residual of each data set, and its exact expectation.
    variances: Array
    expected_variance: float

    @property
    def expected_error(self) -> float:
        return float(np.mean(self.expected_miss**2))


@remembered
def fits_of(ensemble: Ensemble, weighted: bool) -> Fits:
    e, count = ensemble, len(ensemble.x)
    trust = np.ones(count)
    if weighted and e.levels.any():
        trust = 1 / np.maximum(e.levels, e.levels.max() / MOST_TRUST)
    columns = independent_columns(e.rows * trust[:, None])
    checkpoint()
    smoother = e.grid_rows @ columns.pseudo_inverse() * trust
    # Fitting h apart keeps the digits of small noise on a large offset.
    clean = fit_least_squares(e.rows * trust[:, None], e.truth * trust).weights
    with np.errstate(over="ignore", invalid="ignore"):
        bias = e.grid_rows @ clean - e.grid_truth
        misses = bias + e.noise @ smoother.T
        expected_miss = np.sqrt(bias**2 + ((smoother * e.levels) ** 2).sum(axis=1))
    if not ((np.abs(misses) <= LARGEST_MISS) & (expected_miss <= LARGEST_MISS)).all():
        raise Refusal(
            f"Between the points the fits pass {LARGEST_MISS:g}, which is too large to square. "
            "Use wider basis functions or less noise."
        )
    checkpoint()

    Q, noise, free = columns.Q, e.noise * trust, count > columns.rank
    misfit = (e.truth - e.rows @ clean) * trust
    residuals = misfit + noise - (noise @ Q) @ Q.T
    left_in = (1 - (Q**2).sum(axis=1)) @ (e.levels * trust) ** 2
    per_point = free / count if count else np.nan
    return Fits(
        rank=columns.rank,
        misses=misses,
        errors=np.mean(misses**2, axis=1),
        expected_miss=expected_miss,
        variances=(residuals**2).sum(axis=1) * per_point,
        expected_variance=float(left_in + misfit @ misfit) * per_point,
    )
