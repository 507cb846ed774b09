"""A linear fit on a table's own columns, and one prediction taken apart."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Array, Mask

from ....experiment.axis import Axis
from ....experiment.changes import Changes
from ....experiment.experiment import Experiment
from ....experiment.fit import Fit, fit_of, rms
from ....experiment.picture import Picture, picture_of
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.table_units import in_table_units
from ....experiment.wording import error_formula, mapping_formula
from ...model import Action, Outcome, ViewModel
from ...tables import design_tables
from .examples import EXAMPLES
from .settings import FeaturesSettings, linear_model, table_of

SWITCH_ROOM = 0.14  # of the weights' range, at its left


@dataclass(frozen=True, kw_only=True)
class FeaturesResult(Result):
    # The setting that lists the features that are off.
    off_path: str
    # For every column of the table; 0 where it is off.
    on: Mask
    weights: Array
    weight_axes: tuple[Axis, Axis]
    # The bias, then the running total after each feature's share.
    totals: Array
    total_axes: tuple[Axis, Axis]
    # The row that is taken apart, counted from 0: one index, or none without points.
    chosen: slice
    picture: Picture

    def toggled(self, feature: int) -> Changes:
        return {self.off_path: lambda off: sorted(set(off) ^ {feature})}


def compute(experiment: Experiment, settings: FeaturesSettings) -> FeaturesResult:
    model = linear_model(experiment, settings)
    fit, names, own = fit_of(model), model.points.input_names, table_of(experiment) is experiment
    design, count = fit.design, len(model.points)
    row = min(settings.row, count)
    chosen = slice(row - 1, row)
    on = np.isin(np.arange(len(names)), design.features.inputs)
    weights, shares = np.zeros((2, len(names)))
    weights[on] = fit.weights[1:]
    phi = design.rows[chosen].sum(axis=0)
    shares[on] = (fit.weights * phi)[1:]
    totals = fit.weights[0] + np.append(0, shares.cumsum())
    picture = _predicted_against_actual(model, fit)
    actual = design.targets[chosen]
    numbers = tuple(str(d + 1) for d in range(len(names)))
    # Each weight is written on the other side of 0 from its bar.
    bars = Axis.around("weight", 0, weights, -0.6 * weights)
    sample_note = (
        f"Your data have one input, so this view uses {count} diabetes patients "
        "(Efron, Hastie, Johnstone and Tibshirani, 2004)."
    )
    return FeaturesResult(
        off_path="columns.off" if own else "multi.features.off",
        on=on,
        weights=weights,
        weight_axes=(
            replace(bars, low=float(bars.from_unit(-SWITCH_ROOM))),
            _downwards(tuple(f"{j}. {name}" for j, name in zip(numbers, names, strict=True))),
        ),
        totals=totals,
        total_axes=(
            Axis.of_names("feature", (*numbers, "y")),
            Axis.around(picture.t_axis.label, totals, actual, margin=0.1),
        ),
        chosen=chosen,
        picture=picture,
        formulas=(*_model_formulas(model), error_formula(model, model.penalty.kind)),
        readouts=(
            Readout("Predicted y", totals[-1] if count else np.nan, "For this row.", Role.FIT),
            Readout("Actual t", actual[0] if count else np.nan, "For this row.", Role.DATA),
            Readout("Training RMS", fit.rms, "The root mean square of the residuals."),
            Readout("Explained R²", _explained(fit), "The share of the variance of t."),
            Readout("Features on", f"{on.sum()} of {len(names)}"),
        ),
        notes=(*(() if own else (sample_note,)), *fit.notes),
        numbers=lambda: {
            "Weights": Table.of(
                {
                    "w": fit.weights,
                    "in the table's units": in_table_units(model, fit),
                    "φ in this row": phi,
                    "share": fit.weights * phi,
                },
                design.features.names,
            ),
            **design_tables(model, fit),
        },
    )


def _downwards(names: tuple[str, ...]) -> Axis:
    axis = Axis.of_names("", names)
    return replace(axis, low=axis.high, high=axis.low)


def _predicted_against_actual(model: Experiment, fit: Fit) -> Picture:
    """Also with one feature on, where `picture_of` would draw a curve."""
    t_axis, y = picture_of(model).t_axis, fit.predictions
    ends = np.array([t_axis.low, t_axis.high])
    x_axis, t = replace(t_axis, label="predicted"), fit.design.targets
    return Picture(x_axis, t_axis, y, t, None, ends, None, ends, y, ())


def _explained(fit: Fit) -> float:
    t = fit.design.targets
    varies = len(t) and t.min() < t.max()
    return 1 - (fit.rms / rms(t - t.mean())) ** 2 if varies else np.nan


def _model_formulas(model: Experiment) -> tuple[str, ...]:
    if model.basis.standardised:
        return r"y=w_0+\sum_j w_j\,z_j", r"z_j=(x_j-\bar{x}_j)/\mathrm{sd}_j"
    return r"y=w_0+\sum_j w_j\,u_j", *mapping_formula(model)


def _switch(outcome: Outcome) -> Changes:
    result: FeaturesResult = outcome.result
    return result.toggled(min(outcome.settings.feature, len(result.on) - 1))


MODEL = ViewModel(
    settings=FeaturesSettings,
    title="Features",
    hint="Click a feature to switch it off or on. Click a point to take its prediction apart.",
    about=(
        "The simplest basis is the table's own columns. A prediction starts at the bias and adds "
        "each feature's value times its weight. A weight is a feature's effect with the others "
        "held still, so it can shrink or change sign when a related feature is switched off. "
        "A perfect model would put every point on the diagonal of actual against predicted."
    ),
    compute=compute,
    controls=(
        "multi.features.row",
        "multi.features.standardised",
        "penalty.kind",
        "penalty.lam",
        "multi.features.feature",
    ),
    examples=EXAMPLES,
    actions=(
        Action("Switch it", "Switches the chosen feature off, or on again.", _switch),
        Action("All on", "Uses every feature.", lambda outcome: {outcome.result.off_path: ()}),
    ),
)
