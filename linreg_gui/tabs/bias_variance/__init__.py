"""Bias–variance: the same model on many data sets."""

VIEWS = ("ensemble", "complexity")
