"""Gradient descent on E_D + (λ/2)‖w‖², in batches from one point to all N, keeping every step."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from .arrays import (
    Array,
    Indices,
    design_and_targets,
    finite,
    non_negative,
    penalty_mask,
)
from .progress import checkpoint
from .ridge import fit_ridge
from .sgd_chunks import plan_chunks, walk_chunks
from .sgd_rule import Adam, Rule, Updates

MAX_STORED_NUMBERS = 50_000_000
DIVERGENCE_FACTOR = 1e6
# The step that passes the bound is kept, unless it lands where errors would overflow.
_LARGEST_KEPT = 1e100
_BLOCK_UPDATES = 2048
_BLOCK_NUMBERS = 100_000


@dataclass(frozen=True)
class Descent:
    path: Array  # the start, then a row an update
    diverged: bool
    order: Indices  # each epoch's permutation, one after another; or one for them all
    points: int
    batch_size: int

    @property
    def updates_per_epoch(self) -> int:
        return -(-self.points // self.batch_size)

    def batch(self, update: int) -> Indices:
        """The rows used by the update that leads from `path[update]` to `path[update + 1]`."""
        if not 0 <= update < len(self.path) - 1:
            raise ValueError(f"there is no update {update} in a run of {len(self.path) - 1}")
        epoch, place = divmod(update, self.updates_per_epoch)
        first = epoch * self.points % len(self.order)
        permutation = self.order[first : first + self.points]
        return permutation[place * self.batch_size : (place + 1) * self.batch_size]


def train_sgd(
    Phi: ArrayLike,
    t: ArrayLike,
    eta: float,
    epochs: int,
    rng: np.random.Generator,
    batch_size: int = 1,
    lam: float = 0.0,
    tau0: float | None = None,
    *,
    start: ArrayLike | None = None,
    momentum: float = 0.0,
    adam: bool = False,
    penalised: ArrayLike | None = None,
) -> Descent:
    """Walk one `rng.permutation(N)` an epoch, from `start` or else from 0.

    A batch b has the gradient g = −Φ_bᵀ(t_b − Φ_b w) + λ(len(b)/N)w. Update τ, counted from 0, has
    the step η/(1 + τ/τ₀), or η without `tau0`. Momentum μ adds v ← μv − ηg to w; Adam has its own
    momentum and does not use μ. The run stops once ‖w‖ passes 1e6·(1 + ‖w*‖), w* being the optimum.
    """
    design, targets = design_and_targets(Phi, t)
    N, M = design.shape
    _check_settings(eta, epochs, batch_size, lam, tau0, momentum)
    mask = penalty_mask(penalised, M)
    first = np.zeros(M) if start is None else finite("start", start, 1)
    if len(first) != M:
        raise ValueError(f"start must hold {M} weights, not {len(first)}")
    batch_size, epochs = max(1, min(int(batch_size), N)), int(epochs) if N else 0
    updates = epochs * -(-N // batch_size)
    if (stored := updates * M + epochs * N) > MAX_STORED_NUMBERS:
        raise ValueError(
            f"this run would store {stored:,} numbers, over the limit of {MAX_STORED_NUMBERS:,}: "
            "use fewer epochs or larger batches"
        )

    order = np.tile(np.arange(N), (epochs, 1))
    rng.permuted(order, axis=1, out=order)
    path = np.empty((updates + 1, M))
    path[0] = first
    rule = Rule(M, 0.0 if adam else momentum, Adam(M) if adam else None)
    schedule = _Schedule(design, targets, order, batch_size, eta, tau0, np.where(mask, lam, 0.0))

    @cache
    def bound() -> float:
        optimum = fit_ridge(design, targets, lam, penalised=mask).weights
        # A start that is placed far away has not diverged.
        return float(max(DIVERGENCE_FACTOR * (1 + _norm(optimum)), 1e3 * _norm(first)))

    diverged = False
    with np.errstate(all="ignore"):
        np.setbufsize(256)  # or NumPy copies what it broadcasts; undone along with `errstate`
        for rows in _fill(path, rule, schedule):
            if (kept := _rows_until_divergence(path[rows], bound)) is not None:
                path, diverged = path[: rows.start + kept].copy(), True
                break
            checkpoint(rows.stop / len(path))
    return Descent(path, diverged, order.ravel(), N, batch_size)


def _check_settings(
    eta: float, epochs: object, batch_size: object, lam: float, tau0: float | None, momentum: float
) -> None:
    non_negative("eta", eta)
    non_negative("lam", lam)
    for name, count, least in (("epochs", epochs, 0), ("batch_size", batch_size, 1)):
        if not isinstance(count, Integral) or int(count) < least:
            raise ValueError(f"{name} must be a whole number, at least {least}")
    if tau0 is not None and not tau0 > 0:
        raise ValueError("tau0 must be positive")
    if not 0 <= momentum < 1:
        raise ValueError("momentum must be at least 0 and below 1")


class _Schedule:
    """The data, the step and the weight decay of each update."""

    def __init__(
        self,
        Phi: Array,
        t: Array,
        order: Indices,
        batch_size: int,
        eta: float,
        tau0: float | None,
        lams: Array,
    ) -> None:
        self.points, self.batch_size = len(t), batch_size
        self.eta, self.tau0, self.lams = eta, tau0 or np.inf, lams
        # Row N is zeros, and fills each epoch's last batch.
        self.table = np.zeros((len(t) + 1, len(lams) + 1))
        self.table[:-1, :-1], self.table[:-1, -1] = Phi, -t
        if missing := -len(t) % batch_size:
            order = np.pad(order, [(0, 0), (0, missing)], constant_values=len(t))
        self.batches = order.reshape(-1, batch_size)

    def updates(self, tau: Indices) -> Updates:
        """The updates numbered `tau`. If it has a second axis, that comes last in every array."""
        batches = self.batches.take(tau, axis=0)
        if tau.ndim == 1:
            rows, lams = self.table.take(batches, axis=0), self.lams
        else:
            rows = self.table.T.take(batches.swapaxes(1, 2), axis=1).transpose(1, 2, 0, 3)
            lams = self.lams[:, None]
        decays = None
        if lams.any():
            decays = lams * ((batches < self.points).sum(axis=-1) / self.points)[:, None]
        return Updates(rows, self.eta / (1 + tau / self.tau0), decays)


def _fill(path: Array, rule: Rule, schedule: _Schedule) -> Iterator[slice]:
    """Fill the path a stretch at a time, and yield each stretch's rows."""
    state = rule.first_state(path[0])
    total = len(path) - 1
    block = min(_BLOCK_UPDATES, 1 + _BLOCK_NUMBERS // (schedule.batch_size * len(state)))
    done = 0
    unsafe_until = total if rule.adam else 0
    while done < total:
        plan = done >= unsafe_until and plan_chunks(total - done, schedule.batch_size, len(state))
        tau = np.arange(done, done + plan[0] * plan[1] if plan else min(done + block, total))
        rows = slice(done + 1, done + 1 + len(tau))
        if not plan:
            rule.walk(state, schedule.updates(tau), np.ndarray.dot, path[rows])
        elif not walk_chunks(rule, state, schedule.updates(tau.reshape(plan).T.copy()), path[rows]):
            unsafe_until = done + len(tau)
            continue
        done += len(tau)
        yield rows


def _norm(w: Array) -> Array:
    return np.asarray(np.hypot.reduce(w, axis=-1, initial=0.0))


def _rows_until_divergence(rows: Array, bound: Callable[[], float]) -> int | None:
    """How many rows to keep, if one passes the bound. Most runs never need the bound itself."""
    reach = np.sqrt(np.vdot(rows, rows))  # no row is longer
    if reach <= DIVERGENCE_FACTOR or reach < bound():
        return None
    norms = _norm(rows)
    within = np.isfinite(norms) & (norms <= bound())
    if within.all():
        return None
    first = int(within.argmin())
    return first + int(norms[first] <= _LARGEST_KEPT)
