"""The one SVD from which ridge, its errors and the evidence follow for any λ."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack

from .arrays import Array, Mask, finite
from .rank import SHORTEST, independent_columns
from .unpenalised import Projected, project_out_unpenalised

# Up to this condition number the ordinary SVD gets every singular value to 11 digits or more.
WELL_CONDITIONED = 1e5


def new_design(Phi_new: ArrayLike, size: int) -> Array:
    design = finite("Phi_new", Phi_new, 2)
    if design.shape[1] != size:
        raise ValueError(f"new rows must have {size} columns, as Phi has, not {design.shape[1]}")
    return design


def ridge_gains(s: Array, lams: Array) -> Array:
    """s/(s² + λ) with a row for each λ, written so that no s is squared."""
    with np.errstate(over="ignore"):
        return 1 / (s[..., None, :] + lams[:, None] / s[..., None, :])


class Spectrum(NamedTuple):
    """The projected design is U diag(s) Vᵀ with every s positive, and z = Uᵀt."""

    projected: Projected
    U: Array
    s: Array
    V: Array
    z: Array

    @property
    def unexplained(self) -> Array:
        """The part of t that no weights can reach."""
        return self.projected.t - self.U @ self.z

    def weights(self, lams: Array) -> Array:
        return self.projected.restore((ridge_gains(self.s, lams) * self.z) @ self.V.T)

    def degrees_of_freedom(self, lams: Array) -> Array:
        return ridge_gains(self.s, lams) @ self.s + self.projected.rank


def spectrum(Phi: Array, t: Array, mask: Mask) -> Spectrum:
    projected = project_out_unpenalised(Phi, t, mask)
    U, s, V = _singular_system(projected)
    return Spectrum(projected, U, s, V, projected.t.dot(U))


def _singular_system(projected: Projected) -> tuple[Array, Array, Array]:
    Phi = projected.Phi
    most = min(len(Phi) - projected.rank, Phi.shape[1])
    if most == 0:
        return Phi[:, :0], np.zeros(0), Phi.T[:, :0]
    U, s, Vt, failed = lapack.dgesdd(Phi, full_matrices=False)
    longest = s.item(0) if projected.lengths is None else projected.lengths.max()
    if not failed and s.item(most - 1) > longest / WELL_CONDITIONED + SHORTEST:
        return U[:, :most], s[:most], Vt[:most].T
    # Otherwise a small s may be rounding, or a real column in small units. Settle the rank first;
    # then Jacobi's method finds each s to its own relative accuracy.
    found = independent_columns(Phi, projected.lengths)
    if found.rank == 0:
        return found.Q, np.zeros(0), found.Z
    s, U, V, work, _, failed = lapack.dgejsv(found.R @ found.mixing, joba=2, jobr=0, jobp=0)
    if failed:
        raise np.linalg.LinAlgError("the singular values did not converge")
    kept = s > 0
    return found.Q @ U[:, kept], s[kept] * (work[0] / work[1]), found.Z @ V[:, kept]
