"""Where data sets come from: inputs, then noise around a true function."""

from abc import ABC, abstractmethod

import numpy as np

from core.arrays import Array
from core.progress import checkpoint

Shape = int | tuple[int, ...]


class Source(ABC):
    @abstractmethod
    def draw_inputs(self, rng: np.random.Generator, count: int) -> Array: ...

    @abstractmethod
    def draw_shocks(self, rng: np.random.Generator, shape: Shape) -> Array:
        """Noise before it is scaled, so that moving σ rescales the same draws."""

    @abstractmethod
    def targets(self, x: Array, shocks: Array) -> Array: ...

    @abstractmethod
    def truth(self, x: Array) -> Array:
        """h(x) = E[t | x]"""

    @abstractmethod
    def variance(self, x: Array) -> Array:
        """var[t | x]"""

    def draw(self, rng: np.random.Generator, sets: int, count: int) -> tuple[Array, Array]:
        """Inputs and targets, each `sets` × `count`."""
        x, shocks = np.empty((2, sets, count))
        for index in range(sets):
            x[index] = self.draw_inputs(rng, count)
            shocks[index] = self.draw_shocks(rng, count)
            checkpoint()
        return x, self.targets(x, shocks)
