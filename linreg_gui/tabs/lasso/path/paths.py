"""Both paths as curves against λ: the half of the view that stands still while λ moves."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Array, Indices
from core.lasso import LassoPath
from core.ridge import RidgePath, ridge_path

from ....experiment.axis import ZERO_GAP, Axis
from ....experiment.design import Design
from ....experiment.memory import remembered
from ..exact import whole_path

SAMPLES = 70
MOST_DRAWN_KNOTS = 300
NAME_POSITIONS = (0.14, 0.3, 0.46)
# The two plots share one λ axis unless that would squeeze them: only the lasso's λ scales with t.
WIDEST_SHARED_RATIO = 1e9


@dataclass(frozen=True)
class Curves:
    axis: Axis
    lambdas: Array
    # A row for each penalised weight.
    weights: Array

    @property
    def name_places(self) -> tuple[Array, Array]:
        """A point on each curve. Neighbours take turns along λ, so that their names stay apart."""
        turns = self.weights[:, 0].argsort().argsort() % len(NAME_POSITIONS)
        wanted = self.axis.from_unit(NAME_POSITIONS)[turns]
        samples = np.searchsorted(self.lambdas[:-1], wanted)
        return self.lambdas[samples], self.weights[np.arange(len(samples)), samples]


@dataclass(frozen=True)
class Events:
    """Each time that a weight enters or leaves, as λ falls."""

    knots: Indices
    weights: Indices
    # "enters", "leaves" or "returns".
    verbs: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Paths:
    lasso: LassoPath
    ridge: RidgePath
    events: Events
    curves: dict[str, Curves]
    # By method, the penalised weights at λ = 0, which a logarithmic axis never reaches.
    ends: dict[str, Array]
    weight_axis: Axis


@remembered
def paths_of(design: Design) -> Paths:
    lasso, drawn = whole_path(design), design.penalised
    ridge = ridge_path(design.Phi, design.t, penalised=drawn)
    stiffest = float(ridge.spectrum.s.max(initial=0)) ** 2 or 1.0
    first = float(lasso.lambdas[0]) or stiffest
    lasso_axis, ridge_axis = _lambda_axes(first, stiffest)
    lambdas = _samples(ridge_axis)
    curves = {
        "lasso": _lasso_curves(lasso, lasso_axis, design),
        "ridge": Curves(ridge_axis, lambdas, ridge.weights(lambdas).T[drawn]),
    }
    # Weights can grow without bound as λ nears 0, and the axis does not chase them.
    usual = np.append(
        lasso.at(max(first / 1000, lasso.lambdas[-1]))[drawn],
        ridge.weights([stiffest / 1000])[0, drawn],
    )
    ends = {
        "lasso": lasso.weights[-1, drawn] * (1 if lasso.complete else np.nan),
        "ridge": ridge.weights([0])[0, drawn],
    }
    size, at_zero = np.abs(usual).max(initial=0), np.abs(ends["ridge"]).max(initial=0)
    reach = (4 if at_zero <= 4 * size else 1.3) * size
    every = (*ends.values(), *(each.weights for each in curves.values()))
    weight_axis = Axis.around("weight", 0, *(w[np.abs(w) <= reach] for w in every))
    return Paths(lasso, ridge, _events(lasso, design), curves, ends, weight_axis)


def _lambda_axes(first: float, stiffest: float) -> tuple[Axis, Axis]:
    lasso = Axis("λ", first / 2e4, 2 * first, "log", zero=True)
    ridge = Axis("λ", stiffest / 1e5, 10 * stiffest, "log", zero=True)
    both = replace(lasso, low=min(lasso.low, ridge.low), high=max(lasso.high, ridge.high))
    return (both, both) if both.high <= WIDEST_SHARED_RATIO * both.low else (lasso, ridge)


def _samples(axis: Axis) -> Array:
    return axis.from_unit(np.linspace(ZERO_GAP / 2, 1, SAMPLES))


def _lasso_curves(path: LassoPath, axis: Axis, design: Design) -> Curves:
    """A straight piece bends on a logarithmic axis, so it is sampled between the knots too."""
    samples = _samples(axis)
    lambdas = np.union1d(samples, path.lambdas[:MOST_DRAWN_KNOTS])
    lambdas = lambdas[lambdas >= max(path.lambdas[-1], samples[0])]
    rising = path.lambdas[::-1]
    columns = path.weights[::-1, design.penalised].T
    weights = np.reshape(
        [np.interp(lambdas, rising, w) for w in columns], (len(columns), len(lambdas))
    )
    # A weight's curve starts where it leaves zero.
    on = np.zeros((len(weights), len(lambdas) + 2), bool)
    on[:, 1:-1] = weights != 0
    return Curves(axis, lambdas, np.where(on[:, :-2] | on[:, 1:-1] | on[:, 2:], weights, np.nan))


def _events(path: LassoPath, design: Design) -> Events:
    non_zero = (path.weights != 0) & design.penalised
    below_knot = non_zero[:-1] | non_zero[1:]
    knots, weights = np.diff(below_knot, axis=0, prepend=False).nonzero()
    verbs = np.where(below_knot[knots, weights], "returns", "leaves")
    verbs[np.unique(weights, return_index=True)[1]] = "enters"
    return Events(knots, weights, tuple(verbs.tolist()))
