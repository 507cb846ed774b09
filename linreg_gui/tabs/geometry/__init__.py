"""Geometry: least squares as a projection."""

VIEWS = ()
