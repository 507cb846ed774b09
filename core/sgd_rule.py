"""One update of gradient descent, for one state or for many side by side.

A state is the column (w, 1), followed by the velocity if there is momentum. A data row is (φ, −t).
So rows times (w, 1) gives y − t, and an update without Adam is linear in the state.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arrays import Array

ADAM_MEAN_DECAY = 0.9
ADAM_SQUARE_DECAY = 0.999
ADAM_FLOOR = 1e-8

Product = Callable[[Array, Array], Array]


@dataclass(frozen=True)
class Updates:
    """Consecutive updates, along the first axis of each array."""

    rows: Array  # updates × batch size × (M + 1); rows of zeros fill a short batch
    etas: Array
    decays: Array | None  # updates × M: λ·len(b)/N for each penalised weight


class Adam:
    """Steps by η times the gradient's running mean over its running root mean square."""

    def __init__(self, size: int) -> None:
        # Fading sums of the gradients and their squares. Only the root of the second is kept,
        # since the square of a finite gradient can overflow.
        self.total, self.root = np.zeros(size), np.zeros(size)
        # The same sums for gradients of 1, which turn them into means.
        self.count = self.square_count = 0.0

    def step(self, gradient: Array, eta: float) -> Array:
        self.total = ADAM_MEAN_DECAY * self.total + gradient
        self.root = np.hypot(ADAM_SQUARE_DECAY**0.5 * self.root, gradient)
        self.count = ADAM_MEAN_DECAY * self.count + 1
        self.square_count = ADAM_SQUARE_DECAY * self.square_count + 1
        root_count: float = self.square_count**0.5
        ratio = self.total / (self.root + ADAM_FLOOR * root_count)
        return np.asarray(ratio * (eta * root_count / self.count))


@dataclass(frozen=True)
class Rule:
    size: int
    momentum: float
    adam: Adam | None

    def first_state(self, start: Array) -> Array:
        return np.concatenate([start, [1.0], np.zeros(self.size if self.momentum else 0)])

    def walk(self, state: Array, updates: Updates, product: Product, path: Array | None) -> None:
        """Apply the updates to `state` in place, and record each w in `path`."""
        size, momentum, adam = self.size, self.momentum, self.adam
        w, w_and_one, velocity = state[:size], state[: size + 1], state[size + 1 :]
        transposed = updates.rows.swapaxes(1, 2)[:, :size]
        # η scales the residuals, which are few, unless Adam needs the gradient itself.
        etas, decays = updates.etas, updates.decays
        if decays is not None and not adam:
            decays = etas[:, None] * decays
        for i, (rows, Phi_T, eta) in enumerate(zip(updates.rows, transposed, etas, strict=True)):
            residuals = product(rows, w_and_one)
            step = product(Phi_T, residuals if adam else eta * residuals)
            if decays is not None:
                step += decays[i] * w
            if adam:
                w -= adam.step(step, eta)
            elif momentum:
                velocity *= momentum
                velocity -= step
                w += velocity
            else:
                w -= step
            if path is not None:
                path[i] = w
