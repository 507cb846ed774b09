"""Shrinks a tall problem to a small triangle that has the same sums of squares."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from scipy.linalg import blas, lapack

from .arrays import EPSILON, Array, Mask
from .progress import checkpoint

BLOCK_ROWS = 2048  # Few enough that a block is factorised inside the processor's cache.
# Cholesky's rounding grows with the condition number of its matrix, so little is allowed.
NEARLY_ORTHOGONAL = 32


def as_columns(values: Array) -> Array:
    return values[:, None] if values.ndim == 1 else values


def column_lengths(matrix: Array) -> Array:
    """Euclidean lengths, also of numbers whose squares would overflow or vanish."""
    squares = np.einsum("...nm,...nm->...m", matrix, matrix)
    if np.count_nonzero((squares > 1e-280) & (squares < np.inf)) == squares.size:
        return np.asarray(np.sqrt(squares))
    largest = np.abs(matrix).max(axis=-2, initial=np.finfo(np.float64).tiny)
    scaled = matrix / largest[..., None, :]
    return np.asarray(largest * np.sqrt(np.einsum("...nm,...nm->...m", scaled, scaled)))


def triangle(*parts: Array) -> Array:
    """R in the QR factorisation of the parts set side by side, with no more rows than columns."""
    parts, count, width = _side_by_side(parts)
    if count == 0 or width == 0:
        return np.zeros((0, width))
    if (R := _by_sample(parts, width)) is not None:
        return R
    tops = [top for _, top, _, _ in _reflected(parts, width, panel=max(8, width // 8))]
    # Merging as a tree lets rounding grow with the logarithm of the number of blocks.
    return tops[0] if len(tops) == 1 else triangle(np.concatenate(tops))


def orthonormalised(*parts: Array) -> tuple[Array, Array]:
    """Q as well as the `triangle`. Each column of Q is contiguous."""
    parts, count, width = _side_by_side(parts)
    size = min(count, width)
    Q = np.empty((count, size), order="F")
    if size == 0:
        return Q, np.zeros((0, width))
    if (R := _by_sample(parts, width, Q)) is not None:
        return Q, R
    blocks, tops, identity = [], [], np.eye(size)
    for rows, top, V, T in _reflected(parts, width, panel=width):
        # A block's reflections multiply to I − VTVᵀ. Until it is needed, V waits in Q.
        Q[rows] = V[:, :size]
        Q[rows][:size] = V[:size, :size] - top[:, :size] + identity
        blocks.append((Q[rows], T))
        tops.append(top)
    merged, R = (identity, tops[0]) if len(tops) == 1 else orthonormalised(np.concatenate(tops))
    for (V, T), share in zip(blocks, merged.reshape(-1, size, size), strict=True):
        checkpoint()
        V.T[:] = -(T @ (V[:size].T @ share)).T @ V.T
        V[:size] += share
    return Q, R


def _side_by_side(parts: tuple[Array, ...]) -> tuple[tuple[Array, ...], int, int]:
    parts = tuple(map(as_columns, parts))
    return parts, len(parts[0]), sum(part.shape[1] for part in parts)


def _blocks(parts: tuple[Array, ...], width: int) -> Iterator[tuple[slice, Array]]:
    """Even blocks of rows, each a copy with contiguous columns."""
    count = len(parts[0])
    blocks = round(count / max(BLOCK_ROWS, 8 * width)) or 1
    for index in range(blocks):
        if index:
            checkpoint()
        rows = slice(count * index // blocks, count * (index + 1) // blocks)
        block = np.empty((rows.stop - rows.start, width), order="F")
        np.concatenate([part[rows] for part in parts], axis=1, out=block)
        yield rows, block


def _by_sample(parts: tuple[Array, ...], width: int, Q: Array | None = None) -> Array | None:
    """Cholesky QR, preconditioned by a sample of the rows. It also fills `Q`, if given.

    With S the sample's triangle, B = AS⁻¹ is nearly orthogonal however ill-conditioned A is. So
    BᵀB = CᵀC loses no digits, and R = CS. None if the rows are few or the sample misleads.
    """
    stride = len(parts[0]) // max(256, 12 * width)
    if stride < 8 or len(parts[0]) * width**2 < 150_000:  # Reflections are then as quick.
        return None
    S = np.asfortranarray(triangle(*(part[::stride] for part in parts)))
    if not (np.abs(S.diagonal()) > 64 * EPSILON * column_lengths(S)).all():
        return None  # B would have a column of rounding errors.
    gram = np.zeros((width, width))
    with np.errstate(all="ignore"):
        for rows, block in _blocks(parts, width):
            B = blas.dtrsm(1.0, S, block, side=1, overwrite_b=True)
            gram += B.T @ B
            if Q is not None:
                Q[rows] = B
        lengths = np.sqrt(gram.diagonal())
        unit = gram / lengths / lengths[:, None]
    if not np.isfinite(unit).all():
        return None
    eigenvalues = np.linalg.eigvalsh(unit)
    if eigenvalues[-1] > NEARLY_ORTHOGONAL * eigenvalues[0]:
        return None
    C = lapack.dpotrf(gram)[0]
    if Q is not None:
        for rows, B in _blocks((Q,), width):
            Q[rows] = blas.dtrsm(1.0, C, B, side=1, overwrite_b=True)
    return np.asarray(C @ S)


def _reflected(
    parts: tuple[Array, ...], width: int, panel: int
) -> Iterator[tuple[slice, Array, Array, Array]]:
    """Householder QR of each block: the rows, their triangle, and LAPACK's V and T."""
    upper = _on_or_above_diagonal(min(len(parts[0]), width), width)
    for rows, block in _blocks(parts, width):
        V, T, _ = lapack.dgeqrt(min(panel, *block.shape), block, overwrite_a=True)
        yield rows, np.where(upper, V[:width], 0.0), V, T


@lru_cache(maxsize=8)
def _on_or_above_diagonal(count: int, width: int) -> Mask:
    return ~np.tri(count, width, k=-1, dtype=bool)


def compress(Phi: Array, t: Array) -> tuple[Array, Array]:
    """A design and targets of few rows that give every w the same ‖t − Φw‖ as Φ and t do."""
    R = triangle(Phi, t)
    size = Phi.shape[1]
    return R[:, :size], R[:, size] if t.ndim == 1 else R[:, size:]
