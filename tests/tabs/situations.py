"""Experiments that every view must cope with."""

from functools import cache

import numpy as np

from linreg_gui.experiment.changes import changed
from linreg_gui.experiment.imported import imported, start_named
from linreg_gui.experiment.points import Points
from linreg_gui.experiment.shared_settings import BASES


def table(x, t):
    return imported(Points.of(x, t))


def columns(inputs, targets, count=40):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(count, inputs)) * np.arange(1, inputs + 1)
    T = X @ rng.normal(size=(inputs, targets)) + rng.normal(size=(count, targets))
    names = ("<b>x</b>", "=1+1", '"); import os', "$x^2$")
    return imported(Points(X, T, names[:inputs], tuple(f"t{k}" for k in range(targets))))


def running(changes=None):
    return changed(start_named("running"), changes or {})


@cache
def situations():
    i = np.arange(30.0)
    wave = np.sin(i / 4) + 0.2 * np.cos(7 * i)
    return {
        "no points": running({"generator.count": 0}),
        "one point": running({"generator.count": 1}),
        "two points": running({"generator.count": 2}),
        "more weights than points": running({"generator.count": 5, "basis.size": 12}),
        "no weights": running({"basis.size": 0, "basis.bias": False}),
        "only a bias": running({"basis.size": 0}),
        "no noise": running({"generator.sigma": 0, "generator.function": "0"}),
        "constant t": table(i, np.full(30, 7.0)),
        "constant x": table([1, 1, 1], [0, 1, 2]),
        "emptied table": changed(table(i, wave), {"points": lambda points: points.emptied()}),
        "far offset": table(4155915305 + 200 * i, 1e9 + wave),
        "tiny units": table(1e-30 * i, 1e-30 * wave),
        "huge units": table(1e30 * i, 1e30 * wave),
        "two inputs": columns(2, 1),
        "two targets": columns(1, 2),
        "four inputs, three targets": columns(4, 3),
        "no column in use": changed(columns(2, 1), {"columns.off": (0, 1)}),
        "degree 20": running({"basis.kind": "polynomial", "basis.size": 20}),
        "ridge, free bias": running({"penalty.kind": "ridge", "penalty.bias": False}),
        "lasso, no bias": running({"penalty.kind": "lasso", "basis.bias": False}),
        "standardised and weighted": running(
            {"basis.standardised": True, "basis.weighted": True, "generator.noise": "varying"}
        ),
        "skewed, precision": running({"generator.noise": "skewed", "notation": "precision"}),
        **{f"{kind} basis": running({"basis.kind": kind}) for kind in BASES if kind != "gaussian"},
    }
