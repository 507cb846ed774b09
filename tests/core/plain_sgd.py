"""Gradient descent as a textbook words it: the independent answer, and the benchmark's peer."""

import numpy as np


def plain_sgd(Phi, t, eta, epochs, rng, batch_size=1, lam=0.0, tau0=None, **options):
    N, M = Phi.shape
    w = np.array(options.get("start", np.zeros(M)), dtype=float)
    momentum, adam = options.get("momentum"), options.get("adam")
    if "penalised" in options:
        lam = lam * np.array(options["penalised"])
    path, v, mean, square, tau = [w], 0.0, 0.0, 0.0, 0
    for _ in range(epochs):
        order = rng.permutation(N)
        for first in range(0, N, batch_size):
            b = order[first : first + batch_size]
            g = -Phi[b].T @ (t[b] - Phi[b] @ w) + lam * (len(b) / N) * w
            step = eta if tau0 is None else eta / (1 + tau / tau0)
            tau += 1
            if adam:
                mean, square = 0.9 * mean + 0.1 * g, 0.999 * square + 0.001 * g**2
                w = w - step * mean / (1 - 0.9**tau) / (np.sqrt(square / (1 - 0.999**tau)) + 1e-8)
            elif momentum:
                v = momentum * v - step * g
                w = w + v
            else:
                w = w - step * g
            path.append(w)
    return np.array(path)
