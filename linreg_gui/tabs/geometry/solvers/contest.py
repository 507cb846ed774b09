"""The textbook solvers on one problem, each judged against the exact weights."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from core import fit_least_squares
from core.arrays import Array
from core.least_squares import LeastSquaresFit
from core.progress import checkpoint
from core.spectrum import spectrum
from core.textbook import Breakdown, by_cholesky, by_qr, by_svd, correct_digits
from core.triangle import column_lengths, triangle

from ....experiment.design import Design
from ....experiment.memory import remembered
from ...subset import spread_out

Solver = Callable[[Array, Array], Array]
SOLVERS = ("Cholesky", "QR", "SVD", "tiny ridge")
GAPS = np.append(0, np.logspace(-12, 0, 13))
SWEEP_CELLS = 20_000


@dataclass(frozen=True)
class Twin:
    """A copy of one column, pushed off it by `gap` times its length in a random direction."""

    column: int
    seed: int

    def beside(self, Phi: Array, gap: float) -> Array:
        push = np.random.default_rng([self.seed, 2]).standard_normal(len(Phi))
        push *= column_lengths(Phi[:, [self.column]]) / (np.linalg.norm(push) or 1)
        return np.column_stack([Phi, Phi[:, self.column] + gap * push])


@dataclass(frozen=True)
class Contest:
    Phi: Array
    t: Array
    exact: LeastSquaresFit
    # A row for each solver; NaN if it broke down, for the reason in `breakdowns`.
    weights: Array
    digits: Array
    breakdowns: dict[str, str]

    @classmethod
    def on(cls, Phi: Array, t: Array, lam: float) -> "Contest":
        exact, breakdowns = fit_least_squares(Phi, t), {}
        weights, digits = np.full((len(SOLVERS), Phi.shape[1]), np.nan), np.zeros(len(SOLVERS))
        methods: list[Solver] = [by_cholesky, by_qr, by_svd, partial(by_cholesky, lam=lam)]
        for row, solve in enumerate(methods):
            try:
                weights[row] = solve(Phi, t)
                digits[row] = correct_digits(weights[row], exact.weights)
            except Breakdown as reason:
                breakdowns[SOLVERS[row]] = str(reason)
        return cls(Phi, t, exact, weights, digits, breakdowns)

    @cached_property
    def singular_values(self) -> Array:
        """All M, largest first. Those that are only rounding count as 0."""
        R = triangle(self.Phi)
        found = spectrum(R, np.zeros(len(R)), np.ones(R.shape[1], dtype=bool)).s
        return np.pad(found, (0, R.shape[1] - len(found)))

    @property
    def condition(self) -> float:
        s = self.singular_values
        return np.nan if not s.any() else float(s[0]) / float(s[-1]) if s[-1] else np.inf


@remembered
def contest_of(design: Design, twin: Twin | None, gap: float, lam: float) -> Contest:
    return Contest.on(twin.beside(design.Phi, gap) if twin else design.Phi, design.t, lam)


def sweep_count(design: Design) -> int:
    """How many of the points the sweep over all gaps uses."""
    count, size = design.Phi.shape
    return min(count, max(SWEEP_CELLS // max(size, 1), 4 * size))


@remembered
def sweep_of(design: Design, twin: Twin, lam: float) -> Array:
    """Correct digits, with a row for each solver and a column for each of `GAPS`."""
    rows = spread_out(len(design.t), sweep_count(design))
    Phi, t, digits = design.Phi[rows], design.t[rows], []
    for done, gap in enumerate(GAPS):
        checkpoint(done / len(GAPS))
        digits.append(Contest.on(twin.beside(Phi, gap), t, lam).digits)
    return np.transpose(digits)
