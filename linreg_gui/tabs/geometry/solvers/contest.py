"""The textbook solvers on one problem, each judged against the exact weights."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Array
from core.least_squares import LeastSquaresFit, solve, solve_each
from core.progress import checkpoint
from core.spectrum import spectrum
from core.textbook import Attempt, Textbook, correct_digits
from core.triangle import column_lengths

from ....experiment.design import Design
from ....experiment.memory import remembered
from ...subset import spread_out

SOLVERS = ("Cholesky", "QR", "SVD", "tiny ridge")
GAPS = np.append(0, np.logspace(-12, 0, 13))
SWEEP_CELLS = 20_000


@dataclass(frozen=True)
class Twin:
    """A copy of one column, pushed off it by `gap` times its length in a random direction."""

    column: int
    seed: int

    def beside(self, Phi: Array, gaps: Array) -> Array:
        """Φ and the twin, at each gap."""
        push = np.random.default_rng([self.seed, 2]).standard_normal(len(Phi))
        push *= column_lengths(Phi[:, [self.column]]) / (np.linalg.norm(push) or 1)
        designs = np.empty((len(gaps), len(Phi), Phi.shape[1] + 1))
        designs[..., :-1], designs[..., -1] = Phi, Phi[:, self.column] + gaps[:, None] * push
        return designs


def _attempts(problem: Textbook, lam: float) -> list[Attempt]:
    """In the order of `SOLVERS`."""
    return [problem.by_cholesky(), problem.by_qr(), problem.by_svd(), problem.by_cholesky(lam)]


@dataclass(frozen=True)
class Contest:
    problem: Textbook
    exact: LeastSquaresFit
    # A row for each solver; NaN if it broke down, for the reason in `breakdowns`.
    weights: Array
    breakdowns: dict[str, str]

    @classmethod
    def on(cls, Phi: Array, t: Array, lam: float) -> Contest:
        problem = Textbook(Phi[None], t)
        (exact, _), rank = solve(Phi, t[:, None])
        weights, broken = zip(*_attempts(problem, lam), strict=True)
        breakdowns = {name: why[0] for name, why in zip(SOLVERS, broken, strict=True) if why}
        return cls(problem, LeastSquaresFit(exact[:, 0], rank), np.vstack(weights), breakdowns)

    @property
    def Phi(self) -> Array:
        return np.asarray(self.problem.designs[0])

    @cached_property
    def digits(self) -> Array:
        return correct_digits(self.weights, self.exact.weights)

    @cached_property
    def singular_values(self) -> Array:
        """All M, largest first. Those that are only rounding count as 0."""
        (R,), _ = self.problem.compressed
        found = spectrum(R, np.zeros(len(R)), np.ones(R.shape[1], dtype=bool)).s
        return np.append(found, np.zeros(R.shape[1] - len(found)))

    @property
    def condition(self) -> float:
        s = self.singular_values
        return np.nan if not s.any() else float(s[0]) / float(s[-1]) if s[-1] else np.inf


@remembered
def contest_of(design: Design, twin: Twin | None, gap: float, lam: float) -> Contest:
    Phi = twin.beside(design.Phi, np.array([gap]))[0] if twin else design.Phi
    return Contest.on(Phi, design.t, lam)


def sweep_count(design: Design) -> int:
    """How many of the points the sweep over all gaps uses."""
    count, size = design.Phi.shape
    return min(count, max(SWEEP_CELLS // max(size, 1), 4 * size))


@remembered
def sweep_of(design: Design, twin: Twin, lam: float) -> Array:
    """Correct digits, with a row for each solver and a column for each of `GAPS`."""
    rows = spread_out(len(design.t), sweep_count(design))
    t, designs, weights = design.t[rows], twin.beside(design.Phi[rows], GAPS), []
    # Small designs go all at once, and large ones singly, so that the sweep can give way.
    stacks = np.array_split(designs, min(len(GAPS), 1 + designs.size // SWEEP_CELLS))
    for done, stack in enumerate(stacks):
        checkpoint(done / len(stacks))
        weights.append([attempt.weights for attempt in _attempts(Textbook(stack, t), lam)])
    return correct_digits(np.concatenate(weights, axis=1), solve_each(designs, t))
