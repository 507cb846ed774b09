"""Shrinks a tall problem to a small triangle that has the same sums of squares."""

import numpy as np
from scipy.linalg import lapack

from .arrays import Array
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
    parts = tuple(map(as_columns, parts))
    rows, width = len(parts[0]), sum(part.shape[1] for part in parts)
    if rows == 0 or width == 0:
        return np.zeros((0, width))
    step = max(BLOCK_ROWS, 8 * width)
    panel = min(rows, width, max(8, width // 8))
    buffer = np.empty((min(rows, step), width), order="F")
    tops = []
    for start in range(0, rows, step):
        if start:
            checkpoint()
        block = buffer[: rows - start]
        np.concatenate([part[start : start + step] for part in parts], axis=1, out=block)
        factored = lapack.dgeqrt(min(panel, len(block)), block, overwrite_a=True)[0]
        tops.append(np.triu(factored[:width]))
    # Merging as a tree lets rounding grow with the logarithm of the number of blocks.
    return tops[0] if len(tops) == 1 else triangle(np.concatenate(tops))


def compress(Phi: Array, t: Array) -> tuple[Array, Array]:
    """A design and targets of few rows that give every w the same ‖t − Φw‖ as Φ and t do."""
    R = triangle(Phi, t)
    size = Phi.shape[1]
    return R[:, :size], R[:, size] if t.ndim == 1 else R[:, size:]
