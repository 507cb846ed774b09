"""Array types, and the checks that every public function applies to its arguments."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

EPSILON = float(np.finfo(np.float64).eps)


def finite(name: str, values: ArrayLike, *dimensions: int) -> Array:
    """`values` as floats, with one of the given numbers of dimensions."""
    array = np.asarray(values)
    if array.dtype.kind == "c":
        raise ValueError(f"{name} must be real, not complex")
    array = array.astype(np.float64, copy=False)
    if array.ndim not in dimensions:
        wanted = " or ".join(map(str, dimensions))
        raise ValueError(f"{name} must have {wanted} dimensions, not {array.ndim}")
    if np.count_nonzero(np.isfinite(array)) < array.size:
        raise ValueError(f"{name} holds NaN or infinity")
    return array


def non_negatives(name: str, values: ArrayLike, dimensions: int = 1) -> Array:
    array = finite(name, values, dimensions)
    if np.count_nonzero(array < 0):
        raise ValueError(f"{name} must not be negative, but holds {array.min():g}")
    return array


def non_negative(name: str, value: float) -> float:
    return float(non_negatives(name, value, 0))


def design_and_targets(Phi: ArrayLike, t: ArrayLike, many: bool = False) -> tuple[Array, Array]:
    """Φ as N × M and t as N values, or also as N × K if `many`."""
    design = finite("Phi", Phi, 2)
    targets = finite("t", t, 1, 2) if many else finite("t", t, 1)
    if len(design) != len(targets):
        raise ValueError(f"Phi has {len(design)} rows but t has {len(targets)}")
    return design, targets


def penalty_mask(penalised: ArrayLike | None, size: int) -> Mask:
    """Which weights a penalty or a prior applies to: all, unless the caller says otherwise."""
    mask = np.ones(size, dtype=bool) if penalised is None else np.asarray(penalised, dtype=bool)
    if mask.shape != (size,):
        raise ValueError(f"penalised must hold one switch for each of the {size} weights")
    return mask
