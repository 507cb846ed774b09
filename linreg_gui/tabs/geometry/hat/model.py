"""The hat matrix P and its complement, as columns join the model one at a time."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np

from core.arrays import Array, Indices
from core.triangle import column_lengths

from ....experiment.axis import Axis
from ....experiment.design import Design, design_of, shown_input, weight_count
from ....experiment.experiment import Experiment
from ....experiment.picture import Picture, picture_of
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.settings import AnimatedSettings, Number
from ....experiment.text import counted
from ....experiment.wording import DESIGN, T, penalty_note
from ...model import ViewModel
from .examples import EXAMPLES
from .growth import Growth, growth_of, left_out_errors

P = r"\mathbf{P}"


class HatSettings(AnimatedSettings):
    view_id = "geometry.hat"

    extra: Annotated[
        int,
        Number(
            label="Extra bumps",
            help="Gaussians that wait behind the shared columns. Press play to add them.",
            low=0,
            high=100,
            span=(0, 30),
        ),
    ] = 12
    width: Annotated[
        float,
        Number(
            label="Their width",
            symbol="s",
            help="With the range of x taken as −1 to 1.",
            low=1e-3,
            high=10,
            span=(0.02, 2),
            log=True,
        ),
    ] = 0.15

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        """The playhead starts at the shared model."""
        return {"step": weight_count(experiment)}


@dataclass(frozen=True, kw_only=True)
class HatResult(Result):
    picture: Picture
    # The points in the heat maps, their leverages, and P and I − P among them.
    shown: Indices
    leverages: Array
    matrices: tuple[Array, Array]
    # The entry that gets the full colour.
    limit: float
    used: int
    shared: int
    # For each number of columns.
    training: Array
    honest: Array
    honest_name: str
    error_axes: tuple[Axis, Axis]


def compute(experiment: Experiment, settings: HatSettings) -> HatResult:
    design = design_of(experiment)
    key = design, experiment.frame.inputs[shown_input(experiment)], settings.extra, settings.width
    growth = growth_of(*key)
    last, shown, count = growth.hat.size, growth.shown, len(design.t)
    used = settings.step_within(last)
    now = growth.hat.first(used)
    hat, leverages, Q = now.matrix(shown), now.leverages, now.Q[shown]
    rest = np.eye(len(shown)) - hat
    # P² among the shown points sums over all N, which QᵀQ has done already.
    square = Q @ growth.gram[: now.rank, : now.rank] @ Q.T
    checks = {
        "|P − Pᵀ|": hat - hat.T,
        "|P² − P|": square - hat,
        "|(I − P)² − (I − P)|": np.eye(len(shown)) - 2 * hat + square - rest,
        "|P(I − P)|": hat - square,
    }
    largest = {name: float(np.abs(entries).max(initial=0)) for name, entries in checks.items()}
    y = now.Q @ (design.t @ now.Q) / (1 if design.row_weights is None else design.row_weights)
    picture = _picture(experiment, design, y, growth, used)
    if picture.truth is not None and growth.curves is not None:
        misses = (growth.curves - picture.truth)[:, ~np.isnan(picture.truth)]
        honest = column_lengths(misses.T) / np.sqrt(misses.shape[1] or np.nan)
        name, meaning = "true", "The distance from the truth h, over the range of x."
    else:
        honest = left_out_errors(*key)
        name, meaning = "left-out", "Each residual as if its point were left out: r/(1 − Pₙₙ)."
    # The tables must not refer to `growth`, or the picture would keep all of Q alive.
    trace, training, ranks = float(leverages.sum()), growth.training, growth.hat.ranks
    stranded = picture.truth is None and not np.isfinite(honest[used])
    return HatResult(
        picture=picture,
        shown=shown,
        leverages=leverages[shown],
        matrices=(hat, rest),
        limit=min(float(f"{1.2 * max(now.rank, 1) / max(count, 1):.1g}"), 1.0),
        used=used,
        shared=len(design.features),
        training=training,
        honest=honest,
        honest_name=name,
        error_axes=(Axis("columns", -0.4, last + 0.6, "integer"), _error_axis(training, honest)),
        last_step=last,
        formulas=(
            rf"\mathbf{{y}}={P}\mathbf{{t}}",
            rf"{P}={DESIGN}{DESIGN}^{{\dagger}}={P}{T}={P}^2",
            rf"\mathrm{{tr}}\,{P}=\sum_n P_{{nn}}=\mathrm{{rank}}\,{DESIGN}",
        ),
        readouts=(
            Readout("Trace of P", trace, "The sum of the leverages.", Role.OPTIMUM),
            Readout("Rank", f"{now.rank} of {used}", "How many of the columns are independent."),
            Readout("Largest |P² − P|", largest["|P² − P|"], "Projecting twice changes nothing."),
            Readout("Training RMS", float(training[used]), "No column raises it.", Role.FIT),
            Readout(f"{name.capitalize()} RMS", float(honest[used]), meaning, Role.TRUTH),
        ),
        notes=(
            *_notes(design, used, now.rank, len(shown), stranded),
            *penalty_note(experiment),
        ),
        numbers=lambda: {
            "P": Table(hat),
            "I − P": Table(rest),
            "Checks": Table.of_values(
                {f"largest {name}": value for name, value in largest.items()}
                | {"trace P": trace, "trace (I − P)": count - trace}
            ),
            "Points": Table.of({"x": design.x, "t": design.targets, "y": y, "leverage": leverages}),
            "Errors": Table.of(
                {"columns": np.arange(last + 1), "rank": ranks}
                | {"training RMS": training, f"{name} RMS": honest}
            ),
        },
    )


def _picture(e: Experiment, design: Design, y: Array, growth: Growth, used: int) -> Picture:
    picture = replace(picture_of(e, np.zeros(len(design.features))), predictions=y)
    if growth.curves is not None:
        return replace(picture, curve=growth.curves[used])
    return picture if design.has_curve else replace(picture, x=y)


def _error_axis(training: Array, honest: Array) -> Axis:
    """Follows neither a table's offset, nor a perfect fit down, nor a wild curve up."""
    first = min(1, len(training) - 1)
    usual = training[first] if training[first] > 0 else 1.0
    errors = np.clip([training[first:], honest[first:]], usual / 1000, usual * 10)
    return Axis.around("RMS error", errors, scale="log", margin=0.1)


def _notes(design: Design, used: int, rank: int, shown: int, stranded: bool) -> list[str]:
    count, notes = len(design.t), []
    if not count:
        return ["There are no points: click in the data plot to add some."]
    if rank < used:
        notes.append(
            f"Φ is numerically singular: {counted(used - rank, 'column')} left out. P still "
            "projects, but another solver may choose otherwise and draw another curve."
        )
    if rank == count:
        notes.append("The columns span all N dimensions, so P = I and the fit meets every point.")
    elif stranded:
        notes.append("A point's leverage is all but 1, so there is no left-out error.")
    if shown < count:
        notes.append(f"The matrices and the rings show {shown} of the {count:,} points.")
    if design.row_weights is not None:
        notes.append("P and the residuals are those of the weighted Φ and t.")
    return notes


MODEL = ViewModel(
    settings=HatSettings,
    title="Hat matrix",
    hint="Drag a point away from the rest, then play to add columns.",
    about=(
        "The matrix P takes the targets to the fitted values, and I − P takes them to the "
        "residuals. Both are projections: symmetric, and equal to their own squares. Rows and "
        "columns are in order of x. A diagonal entry of P is that point's leverage, drawn as the "
        "area of its ring, and the leverages add up to the rank of Φ. Another column can only "
        "widen the space that t is projected on, so the training error never rises; the distance "
        "from the truth can. A table has no known truth, so the leave-one-out error is shown."
    ),
    compute=compute,
    controls=("geometry.hat.extra", "geometry.hat.width", "basis.kind", "basis.size"),
    examples=EXAMPLES,
    step_name="Column",
)
