"""Linear models for regression, in NumPy and SciPy."""
