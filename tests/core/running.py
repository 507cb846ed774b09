"""The running example, built without any of the code under test."""

import numpy as np

GRID = np.linspace(-1, 1, 401)


def truth(x):
    return np.sin(3 * x) + x**2 / 2


def draw(rng, count=30):
    x = rng.uniform(-1, 1, count)
    return x, truth(x) + rng.normal(0, 0.2, count)


def bumps(x, count=7, width=0.25):
    gaussians = np.exp(-((x[..., None] - np.linspace(-1, 1, count)) ** 2) / (2 * width**2))
    return np.concatenate([np.ones((*x.shape, 1)), gaussians], axis=-1)


X, T = draw(np.random.default_rng(4))
PHI = bumps(X)
LINE = np.column_stack([np.ones(30), X])
