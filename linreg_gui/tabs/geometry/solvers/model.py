"""Four textbook solvers side by side, as a twin column makes the problem singular."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.likelihood import log_likelihood

from ....experiment.axis import Axis
from ....experiment.design import Design, design_of, weight_count
from ....experiment.experiment import Experiment
from ....experiment.refusal import MAX_WEIGHTS
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.settings import Number, Seed, Switch, ViewSettings
from ....experiment.wording import DESIGN, T, W, penalty_note
from ...model import ViewModel
from ...weight_bars import bar_names, weight_axis, weight_title
from ..shared import ensure_small
from .contest import GAPS, SOLVERS, Contest, Twin, contest_of, sweep_count, sweep_of
from .examples import EXAMPLES


class SolversSettings(ViewSettings):
    view_id = "geometry.solvers"

    twin: Annotated[
        bool, Switch(label="Add a twin column", help="Appends a near copy of a column to Φ.")
    ] = True
    gap: Annotated[
        float,
        Number(
            label="Twin's gap",
            symbol="δ",
            help="How far the twin lies from its column, as a share of the length. 0 is identical.",
            low=0,
            high=1,
            span=(GAPS[1], 1),
            log=True,
        ),
    ] = 1e-5
    column: Annotated[
        int,
        Number(
            label="Twin of column",
            symbol="c",
            help="Which column of Φ is copied, counted from 0.",
            low=0,
            high=MAX_WEIGHTS - 1,
            span=lambda e: (0, max(weight_count(e) - 1, 1)),
        ),
    ] = 3
    lam: Annotated[
        float,
        Number(
            label="Tiny ridge",
            symbol="λ",
            help="What the fourth solver adds to the diagonal of ΦᵀΦ.",
            low=0,
            high=1e6,
            span=(1e-16, 1),
            log=True,
        ),
    ] = 1e-6
    seed: Seed = 0


@dataclass(frozen=True, kw_only=True)
class SolversResult(Result):
    contest: Contest
    # Correct digits at each of `GAPS`; None without a twin.
    sweep: Array | None
    weight_axes: tuple[Axis, Axis]
    weight_title: str
    # The singular values of Φ, then those of ΦᵀΦ, each over its largest.
    spectra: Array


def compute(experiment: Experiment, settings: SolversSettings) -> SolversResult:
    design = design_of(experiment)
    ensure_small(*design.rows.shape)
    names, twin = design.features.names, None
    if settings.twin and names:
        twin = Twin(min(settings.column, len(names) - 1), settings.seed)
    contest = contest_of(design, twin, settings.gap, settings.lam)
    exact, s, condition = contest.exact.weights, contest.singular_values, contest.condition
    labels = (*names, "twin") if twin else names
    ticks, heights = (*bar_names(design.features), "twin"), weight_axis(experiment, exact, 0.15)
    readouts = [
        Readout("cond(Φ)", condition, "Its largest singular value over its smallest.", rough=True),
        Readout(
            "cond(ΦᵀΦ)", condition * condition, "The square: twice the digits are lost.", rough=True
        ),
        Readout("Rank", f"{contest.exact.rank} of {len(exact)}", "Independent columns of Φ."),
    ]
    if twin:
        readouts += [
            Readout("Twin's weight", float(exact[-1]), "In the exact fit.", Role.FIT),
            Readout("With the ridge", float(contest.weights[-1, -1]), "The twin's weight at λ."),
        ]
    return SolversResult(
        contest=contest,
        sweep=sweep_of(design, twin, settings.lam) if twin else None,
        weight_axes=(Axis.of_names("", ticks[: len(exact)]), heights),
        weight_title=weight_title(heights, exact),
        spectra=(s / (s.max(initial=0) or 1)) ** np.array([[1], [2]]),
        formulas=_formulas(twin),
        readouts=tuple(readouts),
        notes=(*_notes(contest, design, twin), *penalty_note(experiment)),
        numbers=lambda: {
            "Weights": Table.of(
                {"exact": exact, **dict(zip(SOLVERS, contest.weights, strict=True))}, labels
            ),
            "Correct digits": Table.of({"digits": contest.digits}, SOLVERS),
            "Singular values": Table.of({"Φ": s, "ΦᵀΦ": s**2}),
            "Exact fit": _fit_table(contest, design, experiment.notation),
            "Φ": Table(contest.Phi, labels),
        },
    )


def _formulas(twin: Twin | None) -> tuple[str, ...]:
    solvers = (
        rf"{DESIGN}{T}{DESIGN}{W}={DESIGN}{T}\mathbf{{t}}",
        rf"\mathbf{{R}}{W}=\mathbf{{Q}}{T}\mathbf{{t}}",
        rf"{W}={DESIGN}^{{\dagger}}\mathbf{{t}}",
    )
    if twin is None:
        return solvers
    column = r"\mathbf{\phi}_c"
    return *solvers, rf"\mathrm{{twin}}={column}+\delta\|{column}\|\mathbf{{e}}"


def _notes(contest: Contest, design: Design, twin: Twin | None) -> list[str]:
    (count, size), rank = contest.Phi.shape, contest.exact.rank
    if not count or not size:
        return [f"There are no {'columns' if count else 'points'}, so there is nothing to solve."]
    singular = "Many weights fit equally well; the exact fit takes the smallest."
    notes = [singular] if rank < size else []
    for name, digits in zip(SOLVERS, contest.digits, strict=True):
        called = name[0].upper() + name[1:]
        if name in contest.breakdowns:
            notes.append(f"{called} breaks down: {contest.breakdowns[name]}.")
        elif digits < 1:
            notes.append(f"{called} {_CAUSES[name]}.")
    if twin and sweep_count(design) < count:
        notes.append(f"The curves use {sweep_count(design):,} of the points; all else uses all.")
    return notes


_CAUSES = {
    "Cholesky": "finishes, but rounding in ΦᵀΦ has left no correct digit",
    "QR": "divides by a diagonal entry of R that is mostly rounding",
    "SVD": "cannot tell the smallest singular values from rounding",
    "tiny ridge": "solves another problem: λ outweighs the smallest eigenvalue of ΦᵀΦ",
}


def _fit_table(contest: Contest, design: Design, notation: str) -> Table:
    residuals, count = design.t - contest.Phi @ contest.exact.weights, len(design.t)
    error = float(residuals @ residuals) / 2
    variance = 2 * error / count if count else math.nan
    precision = 1 / variance if variance else math.inf
    noise = {"σ²ᴍʟ": variance} if notation == "variance" else {"βᴍʟ": precision}
    likelihood = float(log_likelihood(count, variance, variance, design.row_weights))
    return Table.of_values({"Eᴅ": error, **noise, "log likelihood": likelihood})


MODEL = ViewModel(
    settings=SolversSettings,
    title="Solvers",
    hint="Close the twin's gap: Cholesky loses digits twice as fast as QR.",
    about=(
        "On paper the normal equations, QR and the pseudo-inverse give the same weights. A "
        "computer keeps about 16 digits, and loses one for each power of ten in the condition "
        "number of the matrix that it works on. Cholesky works on ΦᵀΦ, whose condition number is "
        "the square of that of Φ. A tiny ridge rescues it, but solves a slightly different "
        "problem. The twin is a column of Φ pushed by δ along a random unit vector e. Digits are "
        "counted, up to 13, against the application's own fit, which is refined in doubled "
        "precision wherever that is needed."
    ),
    compute=compute,
    controls=SolversSettings.paths("twin", "gap", "column", "lam"),
    more=SolversSettings.paths("seed"),
    examples=EXAMPLES,
)
