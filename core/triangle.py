"""Shrinks a tall problem to a small triangle that has the same sums of squares."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from scipy.linalg import lapack

from .arrays import Array, Mask
from .progress import checkpoint

BLOCK_ROWS = 2048  # Few enough that a block is factorised inside the processor's cache.


def as_columns(values: Array) -> Array:
    return values[:, None] if values.ndim == 1 else values


def column_lengths(matrix: Array) -> Array:
    """Euclidean lengths, without squaring numbers that might overflow or vanish."""
    largest = np.abs(matrix).max(axis=-2, initial=np.finfo(np.float64).tiny)
    scaled = matrix / largest[..., None, :]
    return np.asarray(largest * np.sqrt(np.einsum("...nm,...nm->...m", scaled, scaled)))


def triangle(*parts: Array) -> Array:
    """R in the QR factorisation of the parts set side by side, with no more rows than columns."""
    parts, count, width = _side_by_side(parts)
    if count == 0 or width == 0:
        return np.zeros((0, width))
    tops = [top for _, top, _, _ in _blocks(parts, width, panel=max(8, width // 8))]
    # Merging as a tree lets rounding grow with the logarithm of the number of blocks.
    return tops[0] if len(tops) == 1 else triangle(np.concatenate(tops))


def orthonormalised(*parts: Array) -> tuple[Array, Array]:
    """Q as well as the `triangle`. Each column of Q is contiguous."""
    parts, count, width = _side_by_side(parts)
    size = min(count, width)
    Q = np.empty((count, size), order="F")
    if size == 0:
        return Q, np.zeros((0, width))
    blocks, tops, identity = [], [], np.eye(size)
    for rows, top, V, T in _blocks(parts, width, panel=width):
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


def _blocks(
    parts: tuple[Array, ...], width: int, panel: int
) -> Iterator[tuple[slice, Array, Array, Array]]:
    """Householder QR of even blocks: the rows, their triangle, and LAPACK's V and T."""
    count = len(parts[0])
    blocks = round(count / max(BLOCK_ROWS, 8 * width)) or 1
    upper = _on_or_above_diagonal(min(count, width), width)
    for index in range(blocks):
        if index:
            checkpoint()
        rows = slice(count * index // blocks, count * (index + 1) // blocks)
        block = np.empty((rows.stop - rows.start, width), order="F")
        np.concatenate([part[rows] for part in parts], axis=1, out=block)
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
