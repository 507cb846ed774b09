"""Runs a long stretch of linear updates as many short chunks, side by side.

Walking the identity through a chunk gives its matrix. Chaining the matrices gives the state at
which each chunk begins. From there, all chunks walk again to fill in the path.
"""

from math import isqrt

import numpy as np

from .arrays import Array
from .sgd_rule import Rule, Updates

# Multiplications an update, above which a chunk's matrix costs more than the loop that it saves.
_MAX_COST = 1500
# Numbers in all the chunks' matrices together, so that they stay in the processor's cache.
_CACHED_NUMBERS = 40_000
_MIN_CHUNKS = 8
_MAX_LENGTH = 256
# A chunk that magnifies its state more than this would lose digits to cancellation.
_MAX_GAIN = 1e3


def plan_chunks(updates: int, batch_size: int, state_size: int) -> tuple[int, int] | None:
    """How many chunks of what length to take next, or None if single steps are quicker."""
    most = min(2 * isqrt(updates), updates // _MIN_CHUNKS, _CACHED_NUMBERS // state_size**2)
    if most < _MIN_CHUNKS or batch_size * state_size**2 > _MAX_COST:
        return None
    length = min(-(-updates // most), _MAX_LENGTH)
    return min(updates // length, most), length


def walk_chunks(rule: Rule, state: Array, updates: Updates, path: Array) -> bool:
    """Like `rule.walk`, for updates whose last axis counts chunks. False if that is unsafe."""
    length, count = updates.etas.shape
    matrices = np.repeat(np.eye(len(state))[..., None], count, axis=2)
    decays = None if updates.decays is None else updates.decays[:, :, None]
    updates = Updates(updates.rows, updates.etas[:, None], decays)
    rule.walk(matrices, updates, _products, None)

    gains = np.abs(matrices).max(axis=(0, 2))
    # The column for the constant 1 is in the units of w, and magnifies nothing.
    if not (np.isfinite(gains).all() and (np.delete(gains, rule.size) <= _MAX_GAIN).all()):
        return False

    starts = np.empty((count + 1, len(state)))
    starts[0] = state
    for chunk, matrix in enumerate(matrices.transpose(2, 0, 1).copy()):
        np.dot(matrix, starts[chunk], out=starts[chunk + 1])
    state[:] = starts[-1]
    by_chunk = path.reshape(count, length, rule.size, 1).transpose(1, 2, 3, 0)
    rule.walk(starts[:-1].T[:, None].copy(), updates, _products, by_chunk)
    return True


def _products(left: Array, right: Array) -> Array:
    """A matrix product for each index of the last axis."""
    return left * right if len(right) == 1 else np.einsum("ijc,jkc->ikc", left, right)
