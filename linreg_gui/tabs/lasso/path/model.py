"""The lasso's path and ridge's, on one λ cursor."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np

from core.arrays import Array, Mask

from ....experiment.axis import Axis
from ....experiment.design import Design, design_of
from ....experiment.experiment import Experiment
from ....experiment.fit import Fit, fit_design
from ....experiment.picture import Picture, picture_of
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.settings import Choice, ViewSettings
from ....experiment.wording import error_formula, input_note, model_formulas
from ...keep import KEEP_CURVE
from ...model import ViewModel
from ...tables import weight_table
from ..exact import incomplete_note, lambda_marks, no_points_note
from .examples import EXAMPLES
from .paths import Paths, paths_of
from .scores import METHODS, score_tables, scores, weights_at

MOST_TOLD_EVENTS = 12


class PathSettings(ViewSettings):
    view_id = "lasso.path"

    method: Annotated[
        str,
        Choice(label="Follow", help="The fit that the readouts describe.", options=METHODS),
    ] = "lasso"

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        return {"method": "ridge"} if experiment.penalty.kind == "ridge" else {}


@dataclass(frozen=True, kw_only=True)
class PathResult(Result):
    paths: Paths
    lam: float
    # By method, the weights at the cursor: NaN where rounding hides them.
    weights: dict[str, Array]
    # For each weight: its name, its number j (which picks its colour), and whether it has a path.
    names: tuple[str, ...]
    series: range
    penalised: Mask
    picture: Picture
    # The method that is not followed, and its curve.
    rival: str
    rival_curve: Array | None
    # A row for each basis function, over the grid; None for a model of several inputs.
    basis: Array | None
    basis_axis: Axis


def compute(experiment: Experiment, settings: PathSettings) -> PathResult:
    design, lam = design_of(experiment), experiment.penalty.lam
    paths, names = paths_of(design), design.features.names
    found = {method: weights_at(design, method, lam) for method in METHODS}
    weights = {m: np.full(len(names), np.nan) if w is None else w for m, w in found.items()}
    (rival,) = set(METHODS) - {settings.method}
    picture = picture_of(experiment, found[settings.method])
    if design.has_curve and design.penalised.all():  # the fit shrinks towards t = 0
        axis = picture.t_axis
        picture = replace(
            picture, t_axis=replace(axis, low=min(axis.low, 0), high=max(axis.high, 0))
        )
    basis = design.grid_rows.T if design.has_curve else None
    first = int(not experiment.basis.bias)
    return PathResult(
        paths=paths,
        lam=lam,
        weights=weights,
        names=names,
        series=range(first, first + len(names)),
        penalised=design.penalised,
        picture=picture,
        rival=rival,
        rival_curve=weights[rival] @ basis if basis is not None and len(design.x) else None,
        basis=basis,
        basis_axis=Axis.around("φⱼ(x)", 0, () if basis is None else basis),
        formulas=(*model_formulas(experiment), error_formula(experiment, settings.method)),
        readouts=_readouts(design, found[settings.method], picture, paths.ridge.condition(lam)),
        notes=(
            *(no_points_note(design) or _undetermined_note(design, lam)),
            *incomplete_note(design),
            *_order_note(design, paths),
            *input_note(experiment),
        ),
        marks=lambda_marks(design),
        numbers=lambda: {
            **score_tables(design, lam, picture.truth),
            "Weights": weight_table(
                experiment, {m: Fit(design, w) for m, w in weights.items()}, names
            ),
            "Order of entry": _event_table(paths, names, first),
            "Knots": Table(
                np.column_stack([paths.lasso.lambdas, paths.lasso.weights]), ("λ", *names)
            ),
        },
    )


def _readouts(
    design: Design, weights: Array | None, picture: Picture, condition: float
) -> tuple[Readout, ...]:
    count, size, training, against_truth = scores(design, weights, picture.truth)
    of_all = count if weights is None else f"{count:.0f} of {len(weights)}"
    readouts = [
        Readout("Non-zero", of_all, "The weights that are switched on."),
        Readout(
            "Size ‖w‖" if design.penalised.all() else "‖w‖ without w₀",
            size,
            "The length of the penalised weights.",
        ),
        Readout("Training RMS", training, "The root mean square of the residuals.", Role.FIT),
        Readout(
            "cond(λI + ΦᵀΦ)",
            condition,
            "How hard ridge's equations are to solve. A free bias has a 0 in I.",
            rough=True,
        ),
    ]
    if picture.truth is not None:
        about = "The distance from the true function, over 401 even points."
        readouts.insert(3, Readout("RMS against h", against_truth, about, Role.TRUTH))
    return tuple(readouts)


def _undetermined_note(design: Design, lam: float) -> tuple[str, ...]:
    if lam > 0 or fit_design(design).is_unique_least_squares:
        return ()
    return ("At λ = 0 the data do not fix every weight. Each path ends in its own choice.",)


def _order_note(design: Design, paths: Paths) -> tuple[str, ...]:
    events, names = paths.events, design.features.names
    if design.has_curve or not events.verbs:
        return ()
    told = [
        names[j] if verb == "enters" else f"{names[j]} {verb}"
        for j, verb in zip(events.weights[:MOST_TOLD_EVENTS], events.verbs, strict=False)
    ]
    ending = "…" if len(events.verbs) > len(told) else "."
    return (f"Order of entry as λ falls: {', '.join(told)}{ending}",)


def _event_table(paths: Paths, names: tuple[str, ...], first: int) -> Table:
    events = paths.events
    rows = [f"{names[j]} {verb}" for j, verb in zip(events.weights, events.verbs, strict=True)]
    return Table.of({"λ": paths.lasso.lambdas[events.knots], "j": events.weights + first}, rows)


MODEL = ViewModel(
    settings=PathSettings,
    title="Paths",
    hint="Drag λ. Ridge shrinks every weight; the lasso switches them off one by one.",
    about=(
        "Each curve is one weight, followed as the penalty grows. Ridge pays for squares, so a "
        "small weight costs almost nothing and none ever reaches zero. The lasso pays the same "
        "for every step away from zero, so a weight stays off until it earns its price. Its path "
        "is exact: straight in λ between knots, where a weight enters or leaves, and all zero "
        "from λ₀ on. A bias that is not penalised has no curve."
    ),
    compute=compute,
    controls=("penalty.lam", "lasso.path.method", "basis.size", "basis.width", "penalty.bias"),
    more=("basis.standardised",),
    examples=EXAMPLES,
    actions=KEEP_CURVE,
)
