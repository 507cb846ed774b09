"""The steps of ISTA, FISTA and coordinate descent: one at a time, or many while signs hold."""

import math
from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import blas, solve_triangular

from .arrays import Array, Mask, design_and_targets
from .lasso import normal_equations
from .lasso_conditions import half_penalties
from .shrinkage import soft_threshold


class Method(ABC):
    """`recent` holds wₖ₋₁ and wₖ, with k = `done`."""

    def __init__(
        self, Phi: ArrayLike, t: ArrayLike, lam: float, penalised: ArrayLike | None
    ) -> None:
        self.gram, self.correlations = normal_equations(*design_and_targets(Phi, t))
        self.thresholds = half_penalties(lam, penalised, len(self.gram))
        self.free = self.thresholds == 0

    def pattern(self, weights: Array) -> Array:
        """The signs that decide which affine map applies."""
        return np.where(self.free, 1.0, np.sign(weights))

    def downhill(self, w: Array) -> Array:
        return np.asarray(self.correlations - self.gram @ w - self.thresholds * np.sign(w))

    @abstractmethod
    def step(self, recent: Array, done: int) -> Array:
        """wₖ₊₁."""

    @abstractmethod
    def forecast(self, recent: Array, done: int, moving: Mask, count: int) -> Array:
        """A row for each `moving` weight: its way from wₖ at each further step, if signs hold."""

    @abstractmethod
    def replay(self, path: Array, done: int) -> Array:
        """Rows with the signs that the rule gives to path[2:], each from the rows before it."""


class Ista(Method):
    @cached_property
    def eta(self) -> float:
        return 1 / (float(np.linalg.eigvalsh(self.gram).max(initial=0.0)) or 1.0)

    def momentum(self, done: Array) -> Array:
        return 0 * done

    def start(self, previous: Array, current: Array, done: Array) -> Array:
        """Where the gradient is taken."""
        return current

    def rule(self, previous: Array, current: Array, done: Array) -> Array:
        start = self.start(previous, current, done)
        descended = start + self.eta * (self.correlations - (self.gram @ start.T).T)
        return soft_threshold(descended, self.eta * self.thresholds)

    def step(self, recent: Array, done: int) -> Array:
        return self.rule(recent[0], recent[1], np.asarray(done, dtype=float))

    def replay(self, path: Array, done: int) -> Array:
        return self.rule(path[:-2], path[1:-1], done + np.arange(len(path) - 2.0)[:, None])

    def forecast(self, recent: Array, done: int, moving: Mask, count: int) -> Array:
        # Along each eigenvector, uₖ₊₁ − ρ(1 + m)uₖ + ρm·uₖ₋₁ is constant: a banded system.
        curvatures, modes = np.linalg.eigh(self.gram[moving][:, moving])
        rho, m = 1 - self.eta * curvatures, self.momentum(done + np.arange(float(count)))
        bands = np.zeros((len(rho), count, 3))
        bands[:, :-1, 1] = rho[:, None] * -(1 + m[1:])
        bands[:, :-2, 2] = rho[:, None] * m[2:]
        pushes = np.repeat(self.eta * self.downhill(recent[1])[moving] @ modes, count)
        pushes[::count] += rho * m[0] * ((recent[1] - recent[0])[moving] @ modes)
        moved = blas.dtbsv(2, bands.reshape(-1, 3).T, pushes, lower=1, diag=1)
        return np.asarray(modes @ moved.reshape(-1, count))


class Fista(Ista):
    def momentum(self, done: Array) -> Array:
        # At k = 0 there is no earlier step for this to multiply.
        return (done - 1) / (done + 2)

    def start(self, previous: Array, current: Array, done: Array) -> Array:
        return current + self.momentum(done) * (current - previous)


class CoordinateDescent(Method):
    @cached_property
    def coordinates(self) -> list[tuple[Array, float, float, float]]:
        """For each weight: its row of ΦᵀΦ, correlation, threshold and curvature."""
        numbers = self.correlations, self.thresholds, self.gram.diagonal()
        return list(zip(self.gram, *(values.tolist() for values in numbers), strict=True))

    def step(self, recent: Array, done: int) -> Array:
        w: Array = recent[1].copy()
        for j, (row, correlation, threshold, curvature) in enumerate(self.coordinates):
            w[j] = 0.0
            pull = correlation - blas.ddot(row, w)
            if abs(pull) > threshold and curvature:
                w[j] = (pull - math.copysign(threshold, pull)) / curvature
        return w

    def replay(self, path: Array, done: int) -> Array:
        later = np.tril(self.gram, -1)
        pulls = self.correlations - (later @ path[2:].T + later.T @ path[1:-1].T).T
        return soft_threshold(pulls, self.thresholds)

    def forecast(self, recent: Array, done: int, moving: Mask, count: int) -> Array:
        # Each sweep's move is a fixed matrix times the one before, so squaring doubles the run.
        block = self.gram[moving][:, moving]
        wanted = np.column_stack([self.downhill(recent[1])[moving], -np.triu(block, 1)])
        solved = solve_triangular(block, wanted, lower=True, check_finite=False)
        moves, power = solved[:, :1], solved[:, 1:]
        while (known := moves.shape[1]) < count:
            moves = np.concatenate([moves, power @ moves[:, : count - known]], axis=1)
            power = power @ power
        return moves.cumsum(axis=1)
