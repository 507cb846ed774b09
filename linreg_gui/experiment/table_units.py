"""The way back from displayed weights to weights in the table's own units."""

from dataclasses import replace

import numpy as np

from core import fit_least_squares, fit_polynomial
from core.arrays import Array
from core.polynomial import unmap_polynomial

from .design import Design
from .experiment import Experiment
from .fit import Fit


def has_table_units(experiment: Experiment) -> bool:
    return experiment.basis.kind in ("polynomial", "columns")


def unmapped_rows(experiment: Experiment, design: Design) -> Array:
    """Φ of the table's own numbers, neither mapped, standardised nor weighted."""
    features = design.features
    plain = replace(features, shift=np.array(0.0), scale=np.array(1.0), standard=None)
    return plain.of(experiment.points.inputs[:, features.inputs])


def in_table_units(experiment: Experiment, fit: Fit) -> Array:
    """Weights for powers of x itself, or for the columns as they stand; the bias first.

    Converting rounded weights loses digits, so a plain least-squares fit with a unique answer
    is solved again from the table's own numbers. It is the same fit.
    """
    design, features = fit.design, fit.design.features
    polynomial = features.kind == "polynomial"
    unshifted = features.bias or features.standard is None
    if fit.is_unique_least_squares and unshifted and design.row_weights is None:
        if polynomial:
            degree = experiment.basis.size
            return fit_polynomial(design.x, design.targets, degree, features.bias).weights
        solution = fit_least_squares(unmapped_rows(experiment, design), design.targets)
        if solution.rank == len(features):
            return solution.weights

    weights, constant = fit.weights, 0.0
    if features.standard:
        weights = weights / features.standard[1]
        constant = -float(weights @ features.standard[0])
    weights = weights.copy() if features.bias else np.append(0.0, weights)
    weights[0] += constant
    if polynomial:
        weights = unmap_polynomial(weights, float(features.shift[0]), float(features.scale[0]))
    else:
        slopes = weights[1:] / features.scale
        weights = np.append(weights[0] - slopes @ features.shift, slopes)
    # Centring the columns of a model without a bias gives it a constant term all the same.
    return weights[1:] if unshifted and not features.bias else weights
