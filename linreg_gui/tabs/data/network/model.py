"""The model as a one-layer network, and one input's way through it."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from core.arrays import Array, Indices

from ....experiment.axis import Axis
from ....experiment.experiment import Experiment
from ....experiment.fit import Fit, fit_of
from ....experiment.picture import Picture, picture_of
from ....experiment.refusal import MAX_MAGNITUDE, MAX_ROWS
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.settings import Number, ViewSettings
from ....experiment.wording import PHI, input_note, model_formulas
from ...model import ViewModel
from ...subset import spread_out
from ...tables import design_tables
from .examples import EXAMPLES
from .sigmoids import SWAPS, swap_formula, swap_note

MOST_ROWS = 200


def _one_input(experiment: Experiment) -> bool:
    inputs = len(experiment.points.input_names) - len(set(experiment.columns.off))
    return experiment.basis.kind != "columns" or inputs <= 1


class NetworkSettings(ViewSettings):
    view_id = "data.network"

    probe: Annotated[
        float,
        Number(
            label="Probe",
            symbol="x",
            help="The input that is passed through the network. Or drag its line.",
            low=-MAX_MAGNITUDE,
            high=MAX_MAGNITUDE,
            span=lambda e: e.x_span,
            when=_one_input,
        ),
    ] = 0.0
    point: Annotated[
        int,
        Number(
            label="Point",
            symbol="n",
            help="The row of the table that is passed through the network.",
            low=1,
            high=MAX_ROWS,
            span=lambda e: (1, max(len(e.points), 2)),
            when=lambda e: not _one_input(e),
        ),
    ] = 1

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        low, high = experiment.x_span
        return {"probe": min(max(low + 0.625 * (high - low), -MAX_MAGNITUDE), MAX_MAGNITUDE)}


@dataclass(frozen=True)
class Pass:
    """One input on its way through the network."""

    # Its place along the data plot, and the same from 0 to 1.
    x: float
    along: float
    activations: Array
    y: float


@dataclass(frozen=True, kw_only=True)
class NetworkResult(Result):
    picture: Picture
    weights: Array
    names: tuple[str, ...]
    series: range
    # A row for each basis function over the grid, plain and weighted; None with several inputs.
    shapes: Array | None
    parts: Array | None
    forward: Pass
    # Φ with its rows in order along the data plot, and the point that each row belongs to.
    matrix: Array
    matrix_points: Indices
    matrix_axes: tuple[Axis, Axis]
    matrix_limit: float


def compute(experiment: Experiment, settings: NetworkSettings) -> NetworkResult:
    fit = fit_of(experiment)
    design, picture = fit.design, picture_of(experiment, fit.weights)
    names, count, first = design.features.names, len(design.x), int(not experiment.basis.bias)
    shapes = design.grid_rows.T if design.has_curve else None
    forward = _forward(fit, settings)

    shown = spread_out(count, MOST_ROWS)
    shown = shown[np.argsort(picture.x[shown], kind="stable")]
    matrix = design.rows[shown]
    order = f"points, by {'x' if design.has_curve else 'y'}"
    subset = (f"The heat map shows {MOST_ROWS} of the {count:,} rows of Φ.",) * (count > MOST_ROWS)
    terms = {"φ": forward.activations, "w": fit.weights, "wφ": forward.activations * fit.weights}
    return NetworkResult(
        picture=picture,
        weights=fit.weights,
        names=names,
        series=range(first, len(names) + first),
        shapes=shapes,
        parts=None if shapes is None else shapes * fit.weights[:, None],
        forward=forward,
        matrix=matrix,
        matrix_points=shown,
        matrix_axes=(
            Axis.of_names("", names),
            Axis(order, max(len(shown), 1) + 0.5, 0.5, "integer"),
        ),
        matrix_limit=float(np.abs(matrix).max(initial=0)),
        formulas=(
            *model_formulas(experiment),
            swap_formula(experiment) or rf"\Phi_{{nj}}={PHI}_j(x_n)",
        ),
        readouts=_readouts(fit, forward, terms["wφ"]),
        notes=(*fit.notes, *swap_note(experiment), *input_note(experiment), *subset),
        numbers=lambda: {"Forward pass": Table.of(terms, names), **design_tables(experiment, fit)},
    )


def _forward(fit: Fit, settings: NetworkSettings) -> Pass:
    design = fit.design
    if design.has_curve:
        low, high = design.x_span
        x = min(max(settings.probe, low), high)
        activations = design.features.at(np.array(x))
        return Pass(x, (x - low) / (high - low), activations, float(activations @ fit.weights))
    count = len(design.x)
    activations = design.rows[min(settings.point, count) - 1] if count else 0 * fit.weights
    y = float(activations @ fit.weights)
    return Pass(y, 0.0, activations, y)


def _readouts(fit: Fit, forward: Pass, terms: Array) -> tuple[Readout, ...]:
    return (
        Readout("Output y", forward.y, "The sum of the terms wⱼφⱼ at the probe.", Role.FIT),
        Readout("Terms above 0", float(terms[terms > 0].sum()), "What pushes y up."),
        Readout("Terms below 0", float(terms[terms < 0].sum()), "What pulls y down."),
        Readout("Training RMS", fit.rms, "The root mean square of the residuals."),
    )


MODEL = ViewModel(
    settings=NetworkSettings,
    title="Network",
    hint="Drag the probe and watch the nodes. Hover over a node, a point or Φ.",
    about=(
        "A linear model is a network with one layer of weights. Each node applies a fixed basis "
        "function to the input, each link multiplies by a weight, and the output adds the "
        "results. Only the links are learnt. Passing every point through the nodes fills the "
        "design matrix Φ: a row for each point and a column for each node."
    ),
    compute=compute,
    controls=(
        "data.network.probe",
        "data.network.point",
        "basis.kind",
        "basis.size",
        "basis.width",
        "basis.bias",
    ),
    examples=EXAMPLES,
    actions=SWAPS,
)
