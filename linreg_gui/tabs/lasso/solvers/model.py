"""ISTA, FISTA and coordinate descent, racing to the lasso's exact answer."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.lasso_solvers import LassoRun

from ....experiment.axis import Axis
from ....experiment.design import Design, design_of
from ....experiment.experiment import Experiment
from ....experiment.fit import Fit
from ....experiment.result import Readout, Result, Table
from ....experiment.wording import DESIGN, T, W, error_formula
from ...model import ViewModel
from ...tables import weight_table
from ..exact import incomplete_note, lambda_marks, no_points_note
from .examples import EXAMPLES
from .race import SOLVERS, Race, Stop, ista_by_lambda, progress_of, race_of
from .settings import SolversSettings

COLOURS = {"ista": 1, "fista": 2, "coordinate": 3}
MOST_STORED = 2_000_000  # numbers in one run
MOST_DECADES = 24  # on the axis of progress
_MEASURE_SYMBOLS = {"excess": "E − E*", "distance": "‖w − w*‖", "violation": "worst violation"}
_COUNTS = {"ista": "ISTA steps", "fista": "FISTA steps", "coordinate": "Coordinate sweeps"}
_GRADIENT = rf"{DESIGN}{T}(\mathbf{{t}}-{DESIGN}@)"
_UPDATES = {
    "ista": rf"{W}\leftarrow S_{{\eta\lambda/2}}({W}+\eta\,{_GRADIENT.replace('@', W)})",
    "fista": rf"{W}\leftarrow S_{{\eta\lambda/2}}(\mathbf{{v}}+\eta\,"
    + _GRADIENT.replace("@", r"\mathbf{v}")
    + ")",
    "coordinate": r"w_j\leftarrow S_{\lambda/2}(c_j+h_jw_j)/h_j",
}
_SYMBOLS = {
    "ista": r"\eta=1/\lambda_{\max}",
    "fista": rf"\mathbf{{v}}={W}_k+\frac{{k-1}}{{k+2}}({W}_k-{W}_{{k-1}})",
    "coordinate": rf"h_j=({DESIGN}{T}{DESIGN})_{{jj}}",
}


@dataclass(frozen=True, kw_only=True)
class SolversResult(Result):
    step: int
    # By solver, the steps up to the playhead and the measure at each.
    tracks: dict[str, tuple[Array, Array]]
    race_axes: tuple[Axis, Axis]
    # Of the followed solver at the playhead. A free bias would dwarf the rest, and is NaN.
    weights: Array
    exact: Array | None
    correlations: Array
    switched_on: list[bool]
    band_edge: float
    index_axis: Axis
    weight_axis: Axis
    correlation_axis: Axis


def compute(experiment: Experiment, settings: SolversSettings) -> SolversResult:
    design, lam = design_of(experiment), experiment.penalty.lam
    size, drawn = len(design.penalised), design.penalised
    stop = Stop(min(settings.max_steps, MOST_STORED // max(size, 1)), settings.tolerance)
    race = race_of(design, lam, stop)
    step = settings.step_within(race.last_step)
    measure = "violation" if race.exact is None else settings.measure
    now = {solver: run.path[min(step, run.steps)] for solver, run in race.runs.items()}
    weights, followed = now[settings.solver], race.runs[settings.solver]
    correlations = race.correlations(weights)
    if lam > 0:  # measured against the band, the picture holds still while λ moves
        with np.errstate(over="ignore"):
            correlations = 2 * correlations / lam
        correlation_axis = Axis("c in units of λ/2", -2.2, 2.2)
    else:
        at_first = race.correlations(followed.path[0])
        correlation_axis = Axis.around("c", at_first, -at_first)
    ends = [each[drawn] for each in (followed.path[-1], race.exact) if each is not None]
    return SolversResult(
        step=step,
        tracks={solver: _track(race, solver, measure, step) for solver in SOLVERS},
        race_axes=_race_axes(race, measure),
        weights=np.where(drawn, weights, np.nan),
        exact=None if race.exact is None else np.where(drawn, race.exact, np.nan),
        correlations=correlations,
        switched_on=(weights != 0).tolist(),
        band_edge=float(lam > 0),
        index_axis=Axis.of_names("", design.features.weight_names),
        weight_axis=Axis.around("weight", 0, *ends, margin=0.15),
        correlation_axis=correlation_axis,
        last_step=race.last_step,
        formulas=(
            error_formula(experiment, "lasso"),
            _UPDATES[settings.solver],
            _SYMBOLS[settings.solver],
        ),
        readouts=(
            *(_count(solver, run) for solver, run in race.runs.items()),
            Readout("Non-zero", f"{np.count_nonzero(weights)} of {size}", "At the playhead."),
            Readout(
                "Worst violation",
                float(race.violation(weights)),
                "The furthest that a bar lies from where it belongs.",
            ),
        ),
        notes=_notes(design, race, stop.max_steps < settings.max_steps),
        marks=lambda_marks(design),
        numbers=lambda: (
            _numbers(experiment, race, now)
            | (_ista_table(design, stop) if settings.tabulate else {})
        ),
    )


def _track(race: Race, solver: str, measure: str, step: int) -> tuple[Array, Array]:
    (steps, values), run = progress_of(race, measure)[solver], race.runs[solver]
    step = min(step, run.steps)
    before, latest = steps < step, race.measured(measure, run.path[step])
    return np.append(steps[before], float(step)), np.append(values[before], latest)


def _race_axes(race: Race, measure: str) -> tuple[Axis, Axis]:
    """Over whole runs, so that they stand still during playback."""
    values = np.concatenate([each for _, each in progress_of(race, measure).values()])
    shown = values[values >= values.max() / 10.0**MOST_DECADES]
    return (
        Axis("steps", 1, max(1.5 * race.last_step, 10), "log", zero=True),
        Axis.around(_MEASURE_SYMBOLS[measure], shown, scale="log"),
    )


def _count(solver: str, run: LassoRun) -> Readout:
    steps = run.steps if run.converged else f"over {run.steps:,}"
    about = "Until no weight moves as far as the tolerance."
    return Readout(_COUNTS[solver], steps, about, COLOURS[solver])


def _notes(design: Design, race: Race, capped: bool) -> tuple[str, ...]:
    notes = no_points_note(design)
    if race.exact is None:
        notes += (*incomplete_note(design), "With no exact answer, the race is by violation.")
    if capped and not all(run.converged for run in race.runs.values()):
        notes += (f"With so many weights, a run is cut short at {race.last_step:,} steps.",)
    return notes


def _numbers(experiment: Experiment, race: Race, now: dict[str, Array]) -> dict[str, Table]:
    design = design_of(experiment)
    weights = {SOLVERS[solver]: each for solver, each in now.items()}
    if race.exact is not None:
        weights["exact"] = race.exact
    names = design.features.names
    runs = {SOLVERS[solver]: (run.steps, run.converged) for solver, run in race.runs.items()}
    return {
        "Steps": Table.of(runs, ("steps", "converged")),
        "Weights": weight_table(experiment, {n: Fit(design, w) for n, w in weights.items()}, names),
        "Φᵀ(t − Φw)": Table.of({name: race.correlations(w) for name, w in weights.items()}, names),
    }


def _ista_table(design: Design, stop: Stop) -> dict[str, Table]:
    return {"ISTA by λ": Table.of(ista_by_lambda(design, stop), ("steps", "converged"))}


MODEL = ViewModel(
    settings=SolversSettings,
    title="Solvers",
    hint="Play the race. At the minimum, coloured bars touch ±λ/2 and grey ones stay inside.",
    about=(
        "The lasso has no formula, so solvers approach it from w = 0, using the soft threshold S, "
        "which moves a value towards zero and stops there. ISTA takes a gradient step and "
        "thresholds; FISTA adds momentum; coordinate descent sets one weight at a time to its "
        "best value, and a sweep over them all costs about as much as a step. Weights are optimal "
        "when each column's correlation c with the residual is ±λ/2 where the weight is not zero, "
        "with the weight's sign, and within that band elsewhere. For a free bias it must be 0."
    ),
    compute=compute,
    controls=("penalty.lam", "lasso.solvers.solver", "lasso.solvers.measure", "basis.size"),
    more=SolversSettings.paths("tolerance", "max_steps", "tabulate"),
    examples=EXAMPLES,
    step_name="Step",
)
