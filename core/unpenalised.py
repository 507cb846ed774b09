"""Turns a problem with unpenalised weights into one where every weight is penalised.

Whatever the penalised weights are, the free ones fit what is left by least squares. So the free
columns can be projected out beforehand. For a bias, that is centring.
"""

from typing import NamedTuple

import numpy as np

from .arrays import Array, Mask
from .rank import ROUNDING, SHORTEST, independent_columns
from .triangle import column_lengths


class Projected(NamedTuple):
    """`Phi` (the penalised columns only) and `t`, less what the free columns explain.

    `rank` and `inverse` are the rank and pseudo-inverse of the free columns. `Phi_shares` and
    `t_shares` are the amounts of them that were taken out, and `lengths` the lengths before that.
    """

    Phi: Array
    t: Array
    rank: int
    mask: Mask
    inverse: Array
    Phi_shares: Array
    t_shares: Array
    lengths: Array | None

    def restore(self, penalised_weights: Array) -> Array:
        """All the weights, from the penalised ones: one set, or a row for each of many."""
        if self.lengths is None:
            return penalised_weights
        weights = np.empty((*penalised_weights.shape[:-1], len(self.mask)))
        weights[..., self.mask] = penalised_weights
        weights[..., ~self.mask] = self.t_shares - penalised_weights @ self.Phi_shares
        return weights


def project_out_unpenalised(Phi: Array, t: Array, mask: Mask) -> Projected:
    """For Φ (N × M) and t (N), or for a stack of each, whose `rank` is then the least of them."""
    if np.count_nonzero(mask) == len(mask):
        return Projected(Phi, t, 0, mask, Phi.mT[..., :0, :], Phi.mT[..., :0], t[..., :0], None)
    free = Phi[..., ~mask]
    inverse, rank = _pseudo_inverse(free)
    rest = np.concatenate([Phi[..., mask], t[..., None]], axis=-1)
    lengths = column_lengths(rest)
    shares = inverse @ rest
    rest -= free @ shares
    # A second pass removes the rounding of the first, which a large offset makes large.
    correction = inverse @ rest
    rest -= free @ correction
    shares += correction
    columns, lengths = rest[..., :-1], lengths[..., :-1]
    columns *= (column_lengths(columns) > ROUNDING * lengths)[..., None, :]
    t_shares = shares[..., -1] if Phi.ndim == 2 else shares[..., -1:].mT
    return Projected(
        columns, rest[..., -1], rank, mask, inverse, shares[..., :-1].mT, t_shares, lengths
    )


def _pseudo_inverse(free: Array) -> tuple[Array, int]:
    if free.shape[-1] == 1 and ((length := column_lengths(free)[..., None]) > SHORTEST).all():
        return free.mT / length / length, 1
    if free.ndim == 2:
        found = independent_columns(free)
        return found.pseudo_inverse(), found.rank
    inverses, ranks = zip(*map(_pseudo_inverse, free), strict=True)
    return np.array(inverses), min(ranks)
