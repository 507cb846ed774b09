"""Geometry: least squares as a projection."""

VIEWS = ("projection", "solvers", "hat")
