"""The fit, and the weighted basis functions that add up to it."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.experiment import Experiment
from ....experiment.fit import Fit, fit_of, rms
from ....experiment.picture import Picture, picture_of
from ....experiment.result import Readout, Result, Role
from ....experiment.settings import Switch, ViewSettings
from ....experiment.shared_settings import PLACED_BASES
from ....experiment.stand_in import fresh_points
from ....experiment.wording import error_formula, input_note, model_formulas
from ...keep import KEEP_CURVE
from ...model import ViewModel
from ...tables import design_tables, weight_table
from ...weight_bars import bar_names, has_offset, weight_axis, weight_title
from .examples import EXAMPLES


class FitSettings(ViewSettings):
    view_id = "data.fit"

    weighted: Annotated[
        bool,
        Switch(
            label="Scale by the weights", help="Off, the basis functions are drawn as they are."
        ),
    ] = True
    plain_sum: Annotated[
        bool,
        Switch(label="Show their plain sum", help="Σφⱼ(x). If it is flat, it imitates the bias."),
    ] = False


@dataclass(frozen=True)
class Placement:
    """Where the basis functions sit, in the table's units, and the way back: (x − shift)/scale."""

    centres: Array
    width: float
    shift: float
    scale: float


@dataclass(frozen=True, kw_only=True)
class FitResult(Result):
    picture: Picture
    weights: Array
    # Each weight's number j, which also picks its colour.
    series: range
    weight_axes: tuple[Axis, Axis]
    weight_title: str
    bar_names: tuple[str, ...]
    # A row for each basis function, over the grid; None for a model of several inputs.
    parts: Array | None
    part_series: range
    plain_sum: Array | None
    parts_axis: Axis
    placement: Placement | None


def compute(experiment: Experiment, settings: FitSettings) -> FitResult:
    fit = fit_of(experiment)
    design, features, bias = fit.design, fit.design.features, int(experiment.basis.bias)
    series = range(1 - bias, len(features) + 1 - bias)
    first, heights = int(has_offset(experiment)), weight_axis(experiment, fit.weights, 0.1)
    parts = plain_sum = placement = None
    if design.has_curve:
        scaled = settings.weighted and len(design.x) > 0
        parts = (design.grid_rows * (fit.weights if scaled else 1)).T[first:]
        plain_sum = design.grid_rows[:, bias:].sum(axis=1) if settings.plain_sum else None
    if experiment.basis.kind in PLACED_BASES:
        shift, scale = float(features.shift[0]), float(features.scale[0])
        centres, width = features.arguments["centres"], features.arguments["width"]
        placement = Placement(shift + scale * centres, scale * width, shift, scale)
    drawn = [values for values in (parts, plain_sum) if values is not None]
    return FitResult(
        picture=picture_of(experiment, fit.weights),
        weights=fit.weights,
        series=series,
        weight_axes=(Axis.of_names("", features.weight_names), heights),
        weight_title=weight_title(heights, fit.weights),
        bar_names=bar_names(features),
        parts=parts,
        part_series=series[first:],
        plain_sum=plain_sum,
        parts_axis=Axis.around("wⱼφⱼ(x)" if settings.weighted else "φⱼ(x)", 0, *drawn, margin=0.12),
        placement=placement,
        formulas=(*model_formulas(experiment), error_formula(experiment, experiment.penalty.kind)),
        readouts=_readouts(experiment, fit),
        notes=(*fit.notes, *input_note(experiment)),
        numbers=lambda: {
            "Weights": weight_table(experiment, {"w": fit}, features.names),
            **design_tables(experiment, fit),
        },
    )


def _readouts(experiment: Experiment, fit: Fit) -> tuple[Readout, ...]:
    design, generator = fit.design, experiment.generator
    fitted = len(design.x) > 0
    readouts = [
        Readout("Training RMS", fit.rms, "The root mean square of the residuals.", Role.FIT),
        Readout("Error Eᴅ", fit.error, "Half the sum of the squared residuals."),
        Readout("Size ‖w‖", rms(fit.weights) * len(fit.weights) ** 0.5, "The length of w."),
        Readout("Points, weights", f"{len(design.x):,}, {len(fit.weights)}", "N and M."),
    ]
    if generator:
        x, t = fresh_points(generator, generator.seed)
        error = rms(t - fit.at(x)) if fitted else np.nan
        readouts.insert(1, Readout("Test RMS", error, "On 1,000 fresh points.", Role.TRUTH))
    elif experiment.basis.bias:
        readouts.insert(1, Readout("Bias w₀", float(fit.weights[0]), "It carries the offset of t."))
    return tuple(readouts)


MODEL = ViewModel(
    settings=FitSettings,
    title="Fit",
    hint="Drag a point, click to add one, right-click to delete. The fit follows.",
    about=(
        "The model is a weighted sum of fixed basis functions, so it can bend although it is "
        "linear in the weights. Least squares picks the weights that make the squared residuals "
        "smallest. Add basis functions and the training error falls; the error on fresh points "
        "falls too at first, then rises as the curve starts to follow the noise."
    ),
    compute=compute,
    controls=("basis.kind", "basis.size", "basis.width", "generator.count", "generator.sigma"),
    more=FitSettings.paths("weighted", "plain_sum"),
    examples=EXAMPLES,
    actions=KEEP_CURVE,
)
