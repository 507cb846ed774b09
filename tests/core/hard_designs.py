"""Seeded problems of the kinds that break path-following and linear-programming methods."""

import numpy as np

from .running import bumps, draw, truth


def _noisy(rng, Phi):
    return Phi, rng.normal(size=len(Phi))


def _random(rng):
    return rng.normal(size=(rng.integers(1, 60), rng.integers(1, 25)))


def plain(rng):
    return _noisy(rng, _random(rng))


def wide(rng):
    return _noisy(rng, rng.normal(size=(rng.integers(1, 12), rng.integers(12, 50))))


def ties(rng):
    x = np.linspace(-1, 1, rng.integers(3, 50))
    return bumps(x, rng.integers(2, 25), rng.uniform(0.05, 0.8)), np.cos(rng.integers(0, 7) * x)


def small_integers(rng):
    Phi = rng.integers(rng.integers(-1, 1), 2, size=(rng.integers(2, 25), rng.integers(2, 25)))
    return Phi.astype(float), rng.integers(-2, 3, len(Phi)).astype(float)


def twins_and_zeros(rng):
    Phi = _random(rng)
    copies = Phi[:, rng.integers(0, Phi.shape[1], 8)] * rng.choice([1, 1, -1, 0, 2], 8)
    return _noisy(rng, rng.permutation(np.hstack([Phi, copies, Phi[:, :2].mean(1)[:, None]]).T).T)


def near_twins(rng):
    Phi = _random(rng)
    return _noisy(
        rng, np.hstack([Phi, Phi + 10 ** rng.uniform(-15, -4) * rng.normal(size=Phi.shape)])
    )


def broad_bumps(rng):
    x, t = draw(rng, rng.integers(5, 80))
    return bumps(x, rng.integers(5, 40), rng.uniform(0.3, 3)), t


def narrow_bumps(rng):
    x, t = draw(rng, rng.integers(2, 30))
    return bumps(x, rng.integers(5, 40), rng.uniform(0.005, 0.1)), t


def polynomial(rng):
    x, t = draw(rng, rng.integers(5, 60))
    return np.vander(x + rng.choice([0, 1]), rng.integers(2, 26), increasing=True), t


def noise_free(rng):
    x = rng.uniform(-1, 1, rng.integers(5, 60))
    Phi = bumps(x, rng.integers(3, 25), rng.uniform(0.1, 0.6))
    sparse = rng.integers(-1, 2, Phi.shape[1]) * (rng.random(Phi.shape[1]) < 0.4)
    return Phi, Phi @ sparse if rng.random() < 0.7 else truth(x)


def badly_scaled(rng):
    Phi = _random(rng)
    return _noisy(rng, Phi * 10 ** rng.uniform(-6, 6, Phi.shape[1]))


KINDS = [
    plain,
    wide,
    ties,
    small_integers,
    twins_and_zeros,
    near_twins,
    broad_bumps,
    narrow_bumps,
    polynomial,
    noise_free,
    badly_scaled,
]
