import numpy as np

from core.sgd import train_sgd
from tests.bench.race import Race
from tests.core.plain_sgd import plain_sgd
from tests.core.running import bumps, draw


def race(points, weights, epochs, eta, target, **settings):
    x, t = draw(np.random.default_rng(4), points)
    Phi = bumps(x, weights - 1, 1.5 / (weights - 2))
    size = settings.get("batch_size", 1)
    extras = "".join(f", {name}" for name in ("momentum", "adam") if name in settings)

    def run(train):
        return train(Phi, t, eta, epochs, np.random.default_rng(1), tau0=3000, **settings)

    return Race(
        f"SGD, {epochs * -(-points // size):,} updates of {size} on {points} × {weights}{extras}",
        "NumPy loop",
        lambda: run(train_sgd).path,
        lambda: run(plain_sgd),
        lambda ours, peer: ours.shape == peer.shape and np.abs(ours - peer).max() <= 1e-12,
        target,
    )


def races():
    yield race(30, 8, 3000, 0.5, target=40)
    yield race(30, 8, 300, 0.5, target=10)
    yield race(30, 8, 30_000, 0.5, target=20)
    yield race(1000, 3, 50, 0.1, target=20)
    yield race(32, 8, 3000, 0.05, target=5, batch_size=5, lam=0.1)
    yield race(30, 8, 1000, 0.02, target=5, momentum=0.9)
    yield race(200, 21, 100, 0.2, target=2)
    yield race(500, 101, 20, 0.2, target=2)
    yield race(2000, 21, 100, 0.002, target=2, batch_size=100)
    yield race(30, 8, 200, 0.01, target=2, adam=True)
