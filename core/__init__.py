"""Linear models for regression, in NumPy and SciPy.

Φ is used as given: no bias column is added, nothing is scaled, and every weight is penalised
unless `penalised` says otherwise.
"""

from .bias_variance import ridge_bias_variance
from .evidence import maximize_evidence
from .lasso import lasso_path
from .least_squares import fit_least_squares
from .polynomial import fit_polynomial
from .posterior import posterior
from .quantile import fit_quantile
from .ridge import fit_ridge
from .sgd import train_sgd

__all__ = [
    "fit_least_squares",
    "fit_polynomial",
    "fit_quantile",
    "fit_ridge",
    "lasso_path",
    "maximize_evidence",
    "posterior",
    "ridge_bias_variance",
    "train_sgd",
]
