"""Gradient descent: reaching the fit step by step."""

VIEWS = ("surface", "modes")
