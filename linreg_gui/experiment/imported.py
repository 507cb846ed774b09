"""Experiments on a table, with every setting suited to its numbers."""

import json
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from core.lasso import first_knot
from resources import resource

from .changes import changed, generated
from .design import design_of
from .experiment import Experiment
from .fit import fit_design
from .frame import Frame
from .generator import Generator
from .points import Points
from .refusal import Refusal
from .shared_settings import Basis, Penalty
lazy from .tables import Selection, choose_columns, read_table  # not needed to start the window

RUNNING_EXAMPLE = "running"
# With fewer distinct inputs, or a wider gap between them, bumps swing wildly: start from a line.
FEWEST_FOR_A_CURVE, WIDEST_GAP = 20, 0.25


def points_from(selection: Selection, title: str) -> Points:
    dates = tuple(index for index, is_date in enumerate(selection.input_dates) if is_date)
    return Points(
        selection.inputs,
        selection.targets,
        tuple(selection.input_names),
        tuple(selection.target_names),
        dates,
        selection.sigmas,
        title,
    )


def on_table(points: Points) -> Experiment:
    """The table with a first basis, and its bias left free."""
    basis, x = Basis(), np.unique(points.inputs[:, 0])
    if len(points.input_names) > 1:
        basis = Basis(kind="columns")
    elif len(x) < FEWEST_FOR_A_CURVE or np.diff(x).max() > WIDEST_GAP * (x[-1] - x[0]):
        basis = Basis(kind="polynomial", size=1)
    return Experiment(
        points=points, frame=Frame.around(points), basis=basis, penalty=Penalty(bias=False)
    )


def imported(points: Points) -> Experiment:
    """`on_table`, with λ, α and β also set from the data."""
    experiment = on_table(points)
    design = design_of(experiment)
    count, size = design.Phi.shape
    if count < 2:
        return experiment
    # Weights are about as large as the spread of t; noise is what a plain fit leaves over.
    spread = max(float(design.t.var()), 1e-4 * experiment.t_spread**2)
    noise = 2 * fit_design(design).error / max(count - size, 1)
    noise = float(np.clip(noise, 1e-4 * spread, spread))
    # As mild as 0.1 is on the running example's 30 points, for ridge and for the lasso.
    lasso_starts = first_knot(design.Phi, design.t, penalised=design.penalised) or np.inf
    lam, alpha, beta = (
        float(f"{value:.2g}")
        for value in (min(count / 300, lasso_starts / 100), 1 / spread, 1 / noise)
    )
    return changed(experiment, {"penalty.lam": lam, "prior.alpha": alpha, "prior.beta": beta})


class Sample(NamedTuple):
    title: str
    point: str
    credit: str


@cache
def samples() -> dict[str, Sample]:
    """The shipped data sets, by name."""
    listed = json.loads(resource("data/samples.json").read_bytes())
    return {
        name: Sample(about["title"], about["point"], about["credit"])
        for name, about in listed.items()
    }


@cache
def start_named(name: str) -> Experiment:
    """The running example, or a shipped data set, untouched."""
    if name == RUNNING_EXAMPLE:
        return generated(Generator())
    if name not in samples():
        raise Refusal(f"There is no data set called “{name}”.")
    table = read_table(resource(f"data/{name}.csv"))
    last = len(table.columns)
    points = points_from(choose_columns(table, range(1, last), [last]), samples()[name].title)
    return imported(replace(points, credit=samples()[name].credit))
