"""Least squares on three points, as the projection of t on the plane of two columns."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from core import fit_least_squares
from core.arrays import Array

from ....experiment.design import design_of
from ....experiment.experiment import Experiment
from ....experiment.picture import Picture, picture_of
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.settings import Coordinate, Number, Pitch, Switch, ViewSettings, Yaw
from ....experiment.text import number, with_minus
from ....experiment.wording import DESIGN, PHI, T, W, input_symbol, mapping_formula
from ...model import Action, ViewModel
from .examples import EXAMPLES
from .figure import Figure, flat_frame
from .trio import Units, line_through, taken_from
from .whole import Whole, whole_of

Three = tuple[Coordinate, Coordinate, Coordinate]
LEAST_GAP, FARTHEST = 1e-6, 1e6
Step = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]


class ProjectionSettings(ViewSettings):
    view_id = "geometry.projection"

    x: Three = (-0.6, 0.1, 0.8)
    t: Three = (-0.5, 0.6, 0.4)
    # Which side of the plane is drawn on top.
    mirrored: bool = False
    # From y to the trial, along the plane, in the figure's units.
    trial: tuple[Step, Step] = (0.5, 0.25)
    gap: Annotated[
        float,
        Number(
            label="Column gap",
            symbol="δ",
            help="Lower it to turn φ₁ towards φ₀ within their plane.",
            low=LEAST_GAP,
            high=1,
            span=(1e-3, 1),
            log=True,
        ),
    ] = 1.0
    parts: Annotated[
        bool, Switch(label="Show w₀φ₀ + w₁φ₁", help="The way from 0 to y along the two columns.")
    ] = False
    axes: Annotated[
        bool, Switch(label="Show the axes", help="One axis for each point's target.")
    ] = False
    yaw: Yaw = -24
    pitch: Pitch = 36

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        return taken_from(experiment)


@dataclass(frozen=True, kw_only=True)
class ProjectionResult(Result):
    figure: Figure
    # What the arrows φ₀, φ₁, t and y stand for.
    names: tuple[str, ...]
    picture: Picture
    trial_line: Array
    whole: Whole


def compute(experiment: Experiment, settings: ProjectionSettings) -> ProjectionResult:
    x, t, gap = np.array(settings.x), np.array(settings.t), settings.gap
    line, units = line_through(experiment, x, t), Units.around(experiment.t_span)
    design = design_of(line)
    Phi = design.rows @ [[1, 1 - gap], [0, gap]]
    plain, fit = fit_least_squares(design.rows, t), fit_least_squares(Phi, t)
    # Taking the origin off first keeps the digits of a residual that is tiny beside t.
    drawn_t = (t - units.origin) / units.length
    drawn_w = fit_least_squares(Phi, drawn_t).weights
    frame, has_plane = flat_frame(design.rows[:, 1], settings.mirrored), plain.rank == 2
    drawn_y = frame @ drawn_t * [1, has_plane, 0]
    figure = Figure(
        frame=frame,
        units=units,
        columns=(frame @ Phi).T,
        unturned=frame @ design.rows[:, 1],
        t=frame @ drawn_t,
        y=drawn_y,
        trial=drawn_y + np.array([*settings.trial, 0]) * [1, has_plane, 0],
        corner=frame @ Phi[:, 0] * drawn_w[0],
        has_plane=has_plane,
    )
    y, trial = figure.targets_at(figure.y), figure.targets_at(figure.trial)
    residual = units.length * ((figure.t - figure.y) @ frame)
    least, tried = units.length * np.linalg.norm(figure.t - [figure.y, figure.trial], axis=1)
    whole = whole_of(design_of(experiment), units.origin * experiment.basis.bias)
    return ProjectionResult(
        figure=figure,
        names=_names(units),
        picture=picture_of(line, plain.weights),
        trial_line=design.grid_rows @ fit_least_squares(design.rows, trial).weights,
        whole=whole,
        formulas=(
            rf"\mathbf{{y}}={DESIGN}{W}",
            rf"{DESIGN}{T}(\mathbf{{t}}-\mathbf{{y}})=\mathbf{{0}}",
            rf"{PHI}_0=1",
            rf"{PHI}_1=" + ("" if gap == 1 else r"1-\delta+\delta ") + input_symbol(line),
            *mapping_formula(line),
        ),
        readouts=(
            Readout("Weight w₀", float(fit.weights[0]), "How much of φ₀ goes into y."),
            Readout("Weight w₁", float(fit.weights[1]), "How much of φ₁ goes into y."),
            Readout("Distance ‖t − y‖", float(least), "The residual's length.", Role.RESIDUAL),
            Readout("Distance to trial", float(tried), "Never less than ‖t − y‖.", Role.RIVAL),
            Readout(
                "All points: Φᵀ(t − y)",
                float(np.abs(whole.overlaps).max(initial=0)),
                "Its largest entry, for all the data and the shared basis: 0 but for rounding.",
            ),
        ),
        notes=_notes(experiment, figure),
        numbers=lambda: {
            "Three points": Table.of(
                {"x": x, "t": t, "y": y, "t − y": residual, "trial": trial}
                | {"φ₀": Phi[:, 0], "φ₁": Phi[:, 1]}
            ),
            **whole.tables,
        },
    )


def _plain(value: float) -> str:
    return with_minus(f"{value:.15g}") if 1e-3 <= abs(value) < 1e15 else number(value)


def _names(units: Units) -> tuple[str, ...]:
    times = "" if units.length == 1 else f"{_plain(units.length)} "
    less = " − c" if units.origin else ""
    return f"{times}φ₀", f"{times}φ₁", f"t{less}", f"y{less}"


def _notes(experiment: Experiment, figure: Figure) -> tuple[str, ...]:
    notes = []
    if len(experiment.points) < 3:
        notes.append("The data have fewer than three points, so these three are made up.")
    if not figure.has_plane:
        notes.append(
            "The three x are equal, so the columns span only a line and w is not determined."
        )
    if origin := figure.units.origin:
        notes.append(
            f"t and y are drawn less the constant c = {_plain(origin)}. "
            "That slides both along φ₀ and leaves the residual as it is."
        )
    return tuple(notes)


MODEL = ViewModel(
    settings=ProjectionSettings,
    title="Projection",
    hint="Drag t or the trial: no point of the plane is nearer to t than y.",
    about=(
        "Three targets make one vector t in three dimensions. Every straight line predicts three "
        "values too, and these vectors fill the plane spanned by the two columns of Φ. Least "
        "squares picks the point y of the plane nearest to t, so the residual is at right angles "
        "to both columns. Only the plane matters: columns that are nearly parallel give the same "
        "y, with huge weights. The three points are this view's own, taken at first from the "
        "data. The triangle shows the same right angle for all the points and the shared basis, "
        "without any penalty."
    ),
    compute=compute,
    controls=ProjectionSettings.paths("gap", "yaw", "pitch", "parts", "axes"),
    examples=EXAMPLES,
    actions=(
        Action(
            "Put trial on y",
            "Moves the trial to the nearest point.",
            lambda _: ProjectionSettings.changes(trial=(0, 0)),
        ),
        Action(
            "Take from data",
            "Replaces the three points by three of the data's.",
            lambda outcome: ProjectionSettings.changes(**taken_from(outcome.experiment)),
        ),
    ),
)
