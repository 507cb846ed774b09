"""Bayesian: a distribution over the weights."""

VIEWS = ()
