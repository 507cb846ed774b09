"""Bayesian: a distribution over the weights."""

VIEWS = ("update", "predictive")
