"""Ridge fitted to a part of the data, in such a way that nothing is learnt from the rest."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arrays import (
    Array,
    Mask,
    design_and_targets,
    finite,
    non_negatives,
    penalty_mask,
)
from .rank import ROUNDING, SHORTEST
from .spectrum import spectrum
from .triangle import column_lengths, triangle


@dataclass(frozen=True)
class Problem:
    """The checked arguments that all kinds of validation share."""

    Phi: Array
    t: Array
    lams: Array
    mask: Mask
    standardise: bool
    row_weights: Array | None

    def weighted(self, rows: Array) -> Array:
        return rows if self.row_weights is None else (rows.T * self.row_weights).T

    @cached_property
    def table(self) -> Array:
        """Weighted [1 Φ t], followed by the plain [1 Φ t] if that differs and is needed.

        Any rows with the same inner products can stand in for these, such as their triangle.
        """
        plain = np.column_stack([np.ones(len(self.t)), self.Phi, self.t])
        if self.standardise and self.row_weights is not None:
            return np.hstack([self.weighted(plain), plain])
        return self.weighted(plain)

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

    def fit(self, training: Mask) -> tuple[Array, Array, Array]:
        """Weights (K × M) from the `training` rows, and the centre and spread they refer to."""
        R = triangle(self.table[training])
        centre, spread = self.scaling(R)
        weights = spectrum(*self.scaled(R, centre, spread), self.mask).weights(self.lams)
        return weights, centre, spread

    def squared_error(self, held_out: Mask) -> Array:
        """The sum over the rows held out, for each λ."""
        weights, centre, spread = self.fit(~held_out)
        Phi, t = self.scaled(triangle(self.table[held_out]), centre, spread)
        residuals = weights @ Phi.T - t
        return np.asarray(np.einsum("kn,kn->k", residuals, residuals))

    def row_mask(self, name: str, rows: ArrayLike) -> Mask:
        mask = np.asarray(rows)
        if mask.shape != self.t.shape or (mask.size and mask.dtype != bool):
            raise ValueError(f"{name} must hold True or False for each of the {len(self.t)} rows")
        return mask.astype(bool)


def checked_problem(
    Phi: ArrayLike,
    t: ArrayLike,
    lams: ArrayLike,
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
    return Problem(Phi, t, non_negatives("lams", lams), mask, standardise, row_weights)
