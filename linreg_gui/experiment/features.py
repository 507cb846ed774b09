"""φ(x): from inputs in the table's units to the rows of Φ."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core import bases
from core.arrays import EPSILON, Array
from core.progress import checkpoint

from .frame import Frame
from .memory import ensure_room
from .refusal import MAX_MAGNITUDE, Refusal
from .shared_settings import PLACED_BASES, Basis, Columns
from .text import subscript

BLOCK_CELLS = 100_000  # small enough for the temporaries to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Features:
    kind: str
    bias: bool
    # The inputs that the basis reads, and their mapping u = (x − shift) / scale.
    inputs: tuple[int, ...]
    shift: Array
    scale: Array
    # A function of `core.bases` and its arguments; None for the table's own columns.
    function: Callable[..., Array] | None
    arguments: dict[str, Any]
    # The names of the columns of Φ.
    names: tuple[str, ...]
    # What standardising takes from each column of Φ, and what it divides by.
    standard: tuple[Array, Array] | None = None

    def __len__(self) -> int:
        return len(self.names)

    @property
    def weight_names(self) -> tuple[str, ...]:
        return tuple(f"w{subscript(j + (not self.bias))}" for j in range(len(self)))

    def at(self, x: Array) -> Array:
        """φ at values of the one input, of any shape; adds a last axis for the weights."""
        return self.of(x.reshape(-1, 1)[:, : len(self.inputs)]).reshape(*x.shape, len(self))

    def of(self, inputs: Array) -> Array:
        """Φ for a matrix that holds just the columns in `self.inputs`."""
        ensure_room(len(inputs) * len(self), "Φ", "Use fewer points or basis functions.")
        Phi = np.empty((len(inputs), len(self)), order="F")
        Phi[:, : self.bias] = 1
        block = BLOCK_CELLS // max(len(self), 1)
        for start in range(0, len(inputs), block):
            checkpoint()
            rows = slice(start, start + block)
            with np.errstate(over="ignore", invalid="ignore"):
                u = (inputs[rows] - self.shift) / self.scale
                values = self.function(u[:, 0], **self.arguments) if self.function else u
            sizes = np.abs(values)
            if not sizes.max(initial=0) <= MAX_MAGNITUDE:
                raise Refusal(
                    f"The basis functions pass {MAX_MAGNITUDE:g} on this range of x. "
                    "Lower the degree, or keep x nearer 0."
                )
            # The far tail of a bump would call for a weight that overflows.
            values[sizes < 1 / MAX_MAGNITUDE] = 0
            Phi[rows, int(self.bias) :] = values
        if self.standard:
            Phi -= self.standard[0]
            Phi /= self.standard[1]
        return Phi

    def standardised_on(self, Phi: Array) -> Features:
        """These features, with the columns of their own `Phi` brought to mean 0 and variance 1."""
        mean, deviation = Phi.mean(axis=0), Phi.std(axis=0)
        constant = deviation <= len(Phi) * EPSILON * np.abs(mean)  # the bias among them
        return replace(
            self, standard=(np.where(constant, 0, mean), np.where(constant, 1, deviation))
        )


def inputs_used(basis: Basis, columns: Columns, count: int) -> list[int]:
    if basis.kind != "columns":
        return [columns.input]
    return [index for index in range(count) if index not in columns.off]


def features_of(basis: Basis, frame: Frame, columns: Columns, names: tuple[str, ...]) -> Features:
    own_columns = basis.kind == "columns"
    used = inputs_used(basis, columns, len(names))
    low, high = np.array(frame.inputs)[used].T
    if not frame.mapped:
        shift, scale = np.zeros(len(used)), np.ones(len(used))
    elif basis.bias or basis.kind not in ("polynomial", "columns"):
        shift, scale = (low + high) / 2, (high - low) / 2
    else:  # a shift would bring back the constant term
        shift, scale = np.zeros(len(used)), np.maximum(-low, high)
    function, arguments, labels = None, {}, [names[d] for d in used]
    if not own_columns:
        function = getattr(bases, basis.kind)
        arguments = _arguments(basis, *((-1.0, 1.0) if frame.mapped else (low[0], high[0])))
        labels = [f"φ{subscript(j + 1)}" for j in range(basis.size)]
    labels = ["bias" if own_columns else "φ₀"] * basis.bias + labels
    return Features(
        basis.kind, basis.bias, tuple(used), shift, scale, function, arguments, tuple(labels)
    )


def _arguments(basis: Basis, low: float, high: float) -> dict[str, Any]:
    low, high = float(low), float(high)
    if basis.kind in PLACED_BASES:
        even = np.linspace(low, high, basis.size) if basis.size != 1 else [(low + high) / 2]
        spacing = (high - low) / max(basis.size - 1, 1)
        return {
            "centres": np.array(even if basis.centres is None else basis.centres),
            "width": spacing if basis.tied else basis.width,
        }
    if basis.kind == "spline":
        # A full set of B-splines adds up to 1, so the bias takes the place of the first.
        count = basis.size + basis.bias
        spacing = (high - low) / max(count - 3, 1)
        centres = (low + high) / 2 + spacing * (np.arange(count) - (count - 1) / 2)
        return {"centres": centres[int(basis.bias) :], "width": spacing}
    if basis.kind == "polynomial":
        return {"size": basis.size}
    return {"size": basis.size, "low": low, "high": high}
