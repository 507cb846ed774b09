"""Ridge fitted to a part of the data, in such a way that nothing is learnt from the rest."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices, Mask, design_and_targets, finite, penalty_mask
from .progress import checkpoint
from .rank import ROUNDING, SHORTEST
from .spectrum import Spectrum, new_design, spectrum
from .triangle import column_lengths, orthonormalised, triangle

FEW_ROWS = 48  # Not worth shrinking, so their Q is the identity.
IDENTITY = np.eye(FEW_ROWS)


@dataclass(frozen=True, eq=False)
class Problem:
    """The checked arguments that all kinds of validation share, and their one factorisation."""

    Phi: Array
    t: Array
    mask: Mask
    standardise: bool
    row_weights: Array | None
    # A problem with further columns, whose factorisation serves this one too.
    wider: Problem | None = None

    def first(self, size: int) -> Problem:
        """For the first `size` columns alone."""
        return replace(self, Phi=self.Phi[:, :size], mask=self.mask[:size], wider=self)

    @cached_property
    def factors(self) -> tuple[Array, Array, Array]:
        """Q, R and z, where the weighted Φ is QR and the weighted t is Qz."""
        if self.wider:
            Q, R, z = self.wider.factors
            return Q, R[:, : len(self.mask)], z
        Phi, t = self.Phi, self.t
        if Phi.size and not self.mask[0] and (Phi[:, 0] == 1).all():
            # Offsets would cost digits. A free bias absorbs them, so measure from one point.
            row = 0 if self.row_weights is None else self.row_weights.argmax()
            origin = np.array([0, *Phi[row, 1:], t[row]])
            Q, R = orthonormalised(*map(self._weighted, (Phi - origin[:-1], t - origin[-1])))
            # They lie along the first column, so putting them back touches the first row alone.
            R[0] += R[0, 0] * origin
        elif len(t) <= FEW_ROWS:
            return IDENTITY[: len(t), : len(t)], self._weighted(Phi), self._weighted(t)
        else:
            Q, R = orthonormalised(self._weighted(Phi), self._weighted(t))
        return Q, R[:, :-1], R[:, -1]

    @cached_property
    def spectrum(self) -> Spectrum:
        """Of R and z: for all the points, and not standardised."""
        return spectrum(*self.factors[1:], self.mask)

    def table(self, rows: Indices) -> Array:
        """These rows of the weighted [1 Φ t], then of the plain one if it differs and is needed.

        Any rows with the same inner products can stand in for them, such as their triangle.
        """
        plain = np.vstack([np.ones(len(rows)), self.Phi.T[:, rows], self.t[rows]]).T
        if self.standardise and self.row_weights is not None:
            return np.hstack([self._weighted(plain, rows), plain])
        return self._weighted(plain, rows)

    def _weighted(self, values: Array, rows: Indices | slice = slice(None)) -> Array:
        return values if self.row_weights is None else (values.T * self.row_weights[rows]).T

    def scaling(self, training: Array) -> tuple[Array, Array]:
        """Each column's centre and spread in rows of the table, or in a stack of such rows."""
        size = len(self.mask)
        if not (self.standardise and training.shape[-2]):
            return np.zeros(size), np.ones(size)
        ones, Phi = training[..., -size - 2 : -size - 1], training[..., -size - 1 : -1]
        count = ones.mT @ ones
        centre = ones.mT @ Phi / count
        deviation = column_lengths(Phi - ones * centre)[..., None, :]
        varies = deviation > ROUNDING * column_lengths(Phi)[..., None, :] + SHORTEST
        return centre * varies, np.where(varies, deviation / np.sqrt(count), 1.0)

    def scaled(self, rows: Array, centre: Array, spread: Array) -> tuple[Array, Array]:
        """The design and the targets in rows of the table."""
        size = len(self.mask)
        return (rows[..., 1 : size + 1] - rows[..., :1] * centre) / spread, rows[..., size + 1]

    def row_mask(self, name: str, rows: ArrayLike) -> Mask:
        mask = np.asarray(rows)
        if mask.shape != self.t.shape or (mask.size and mask.dtype != bool):
            raise ValueError(f"{name} must hold True or False for each of the {len(self.t)} rows")
        return mask.astype(bool)


@dataclass(frozen=True)
class Folds:
    """Each fold's rows of the table are factorised once, then merged to make any training part."""

    problem: Problem
    triangles: tuple[Array, ...]

    @classmethod
    def of(cls, problem: Problem, members: Iterable[Indices]) -> Folds:
        return cls(problem, tuple(triangle(problem.table(rows)) for rows in members))

    @classmethod
    def holding_out(cls, problem: Problem, held_out: Mask) -> Folds:
        """Fold 0 is held out, and fold 1 is the rest."""
        return cls.of(problem, map(np.flatnonzero, (held_out, ~held_out)))

    def first(self, size: int) -> Folds:
        """For the first `size` columns alone."""
        kept = np.concatenate([[True], np.arange(len(self.problem.mask)) < size, [True]])
        triangles = (R[:, np.tile(kept, R.shape[1] // len(kept))] for R in self.triangles)
        return Folds(self.problem.first(size), tuple(triangles))

    def squared_error(self, fold: int, lams: Array) -> Array:
        """The sum over the fold's rows, predicted from all the others, for each λ."""
        weights, centre, spread = self._fit_without(fold, lams)
        Phi, t = self.problem.scaled(self.triangles[fold], centre, spread)
        residuals = weights @ Phi.T - t
        return np.asarray(np.einsum("kn,kn->k", residuals, residuals))

    def squared_errors(self, lams: Array) -> Array:
        """A row for each fold."""
        errors = np.empty((len(self.triangles), len(lams)))
        for fold in range(len(errors)):
            checkpoint(fold / len(errors))
            errors[fold] = self.squared_error(fold, lams)
        return errors

    def predictions(self, fold: int, lams: Array, Phi_new: ArrayLike) -> Array:
        """Of the fit without the fold, a row for each λ."""
        weights, centre, spread = self._fit_without(fold, lams)
        return weights @ ((new_design(Phi_new, len(self.problem.mask)) - centre) / spread).T

    def _fit_without(self, fold: int, lams: Array) -> tuple[Array, Array, Array]:
        """Weights (K × M), and the centre and spread that they refer to."""
        problem = self.problem
        rows = np.concatenate([R[:0] if k == fold else R for k, R in enumerate(self.triangles)])
        centre, spread = problem.scaling(rows)
        weights = spectrum(*problem.scaled(rows, centre, spread), problem.mask).weights(lams)
        return weights, centre, spread


def checked_problem(
    Phi: ArrayLike,
    t: ArrayLike,
    penalised: ArrayLike | None,
    standardise: bool,
    row_weights: ArrayLike | None,
) -> Problem:
    Phi, t = design_and_targets(Phi, t)
    if row_weights is not None:
        row_weights = finite("row_weights", row_weights, 1)
        if len(row_weights) != len(t) or (row_weights < 0).any():
            raise ValueError(f"row_weights must hold {len(t)} values, none of them negative")
    mask = penalty_mask(penalised, Phi.shape[1])
    return Problem(Phi, t, mask, standardise, row_weights)
