"""Data & basis: what a linear model is, and how it is fitted."""

VIEWS = ("fit", "network", "likelihood", "noise")
