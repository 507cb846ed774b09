"""Gradient descent on the straight line, whose two weights can be seen."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array, Indices

from ....experiment.axis import Axis
from ....experiment.changes import Changes
from ....experiment.design import Design, as_straight_line, design_of
from ....experiment.experiment import Experiment
from ....experiment.memory import remembered
from ....experiment.picture import Picture, picture_of
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.text import number
from ....experiment.wording import PHI, W, input_note, line_formulas
from ...model import Action, Outcome, ViewModel
from ..runs import Trained, train, trained, weights_at
from ..steps import Run, decay_of
from .examples import EXAMPLES
from .landscape import Landscape, landscape_of
from .settings import CLOCKS, METHODS, MOST_KEPT_RUNS, KeptRun, SurfaceSettings

HEAD_STEPS = 40


@dataclass(frozen=True)
class Track:
    """A run up to the playhead: its weights, and its progress against the clock."""

    name: str
    path: Array
    times: Array
    values: Array


@dataclass(frozen=True, kw_only=True)
class SurfaceResult(Result):
    landscape: Landscape
    track: Track
    kept: tuple[Track, ...]
    # The last few steps, every one of them.
    head: Array
    progress_axes: tuple[Axis, Axis]
    picture: Picture
    best_line: Array
    batch: Indices
    update: str


@remembered
def _kept_runs(design: Design, kept: tuple[KeptRun, ...]) -> list[Trained]:
    return [train(design, run, run.lam) for run in kept]


def compute(experiment: Experiment, settings: SurfaceSettings) -> SurfaceResult:
    line = as_straight_line(experiment)
    design, lam = design_of(line), decay_of(experiment, settings)
    run, kept = trained(design, Run.within(settings), lam), _kept_runs(design, settings.kept)
    path, step = run.descent.path, settings.step_within(run.last_step)
    # Kept runs race on the chosen clock; at the end each shows all that it did.
    now = np.inf if step == run.last_step else float(_times(run, np.array(step), settings.clock))
    return SurfaceResult(
        landscape=landscape_of(run, path[0], experiment.t_spread, settings.solid),
        track=_track("this run", run, run.steps_until(step), settings),
        kept=tuple(
            _track(
                _name(how),
                each,
                each.drawn_steps[_times(each, each.drawn_steps, settings.clock) <= now],
                settings,
            )
            for how, each in zip(settings.kept, kept, strict=True)
        ),
        head=path[max(step - HEAD_STEPS, 0) : step + 1],
        progress_axes=_progress_axes((run, *kept), settings.clock, settings.measure),
        picture=picture_of(line, path[step]),
        best_line=design.grid_rows @ run.optimum.weights,
        batch=run.descent.batch(step - 1) if step else np.empty(0, np.intp),
        update=_written_update(run, step, settings),
        last_step=run.last_step,
        formulas=(*line_formulas(line), *_update_formulas(settings, design)),
        readouts=(
            Readout("Weights w", _pair(path[step]), "Where the run is now.", Role.FIT),
            Readout("Optimum w*", _pair(run.optimum.weights), "The exact answer.", Role.OPTIMUM),
            Readout("Distance ‖w − w*‖", float(run.distance(step))),
            Readout(
                "Batch limit 2/λₘₐₓ", run.hessian.batch_limit, "Above it, batch descent diverges."
            ),
        ),
        notes=(*run.divergence_note, *run.optimum.notes, *input_note(line)),
        marks={"sgd.surface.eta": run.eta_marks},
        numbers=lambda: _numbers(line, run, step),
    )


def _times(run: Trained, steps: Indices, clock: str) -> Array:
    if clock == "updates":
        return steps.astype(float)
    return run.points_seen(steps) / (max(run.descent.points, 1) if clock == "epochs" else 1)


def _values(run: Trained, steps: Indices, measure: str) -> Array:
    return run.distance(steps) if measure == "distance" else run.excess_error(steps)


def _track(name: str, run: Trained, steps: Indices, settings: SurfaceSettings) -> Track:
    times, values = _times(run, steps, settings.clock), _values(run, steps, settings.measure)
    return Track(name, run.descent.path[steps], times, values)


@remembered
def _progress_axes(runs: tuple[Trained, ...], clock: str, measure: str) -> tuple[Axis, Axis]:
    """Over whole runs, so that they stand still during playback."""
    end = max(float(_times(run, np.array(run.last_step), clock)) for run in runs)
    values = [_values(run, run.drawn_steps, measure) for run in runs]
    label = "‖w − w*‖" if measure == "distance" else "E − E*"
    return Axis(CLOCKS[clock].lower(), 0, end or 1), Axis.around(label, *values, scale="log")


def _name(run: KeptRun) -> str:
    method = "" if run.method == "plain" else f"{METHODS[run.method]}, "
    extras = ", decay" * bool(run.tau0) + f", λ {run.lam:.3g}" * bool(run.lam)
    return f"{method}η {run.eta:.3g}, batch {run.batch}{extras}"


def _pair(weights: Array, digits: int = 4) -> str:
    return ", ".join(
        number(weight, digits if abs(weight) >= 1 else digits - 1) for weight in weights
    )


def _written_update(run: Trained, step: int, settings: SurfaceSettings) -> str:
    if not step:
        return f"start at ({_pair(run.descent.path[0], 3)})"
    before, after = run.descent.path[step - 1 : step + 1]
    if settings.method != "plain":
        return f"w ← ({_pair(before, 3)}) + ({_pair(after - before, 3)})"
    eta = settings.eta / (1 + (step - 1) / (settings.tau0 or np.inf))
    return f"w ← ({_pair(before, 3)}) − {eta:.3g} · ({_pair((before - after) / eta, 3)})"


def _update_formulas(settings: SurfaceSettings, design: Design) -> tuple[str, ...]:
    rate = r"\frac{\eta}{1+\tau/\tau_0}" if settings.tau0 else r"\eta"
    v = r"\mathbf{v}"
    update = {
        "plain": rf"{W}\leftarrow {W}-{rate}\,\mathbf{{g}}",
        "momentum": rf"{v}\leftarrow\mu {v}-{rate}\,\mathbf{{g}},\ \ {W}\leftarrow {W}+{v}",
        "adam": rf"{W}\leftarrow {W}-{rate}\,\hat{{m}}/(\sqrt{{\hat{{v}}}}+\epsilon)",
    }
    decayed = W if design.penalised.all() else r"\,(0,w_1)"
    decay = rf"+\lambda\frac{{|b|}}{{N}}{decayed}" if settings.weight_decay else ""
    return update[settings.method], rf"\mathbf{{g}}=-\sum_{{n\in b}}(t_n-y_n)\,{PHI}_n{decay}"


def _numbers(line: Experiment, run: Trained, step: int) -> dict[str, Table]:
    path = run.descent.path
    ends = np.arange(0, run.last_step + 1, max(run.descent.updates_per_epoch, 1))
    progress = {"distance": run.distance(ends), "E − E*": run.excess_error(ends)}
    return {
        "Weights": weights_at(line, run, step),
        "Hessian": Table(
            np.column_stack([run.hessian.eigenvalues, run.hessian.eigenvectors.T]),
            ("eigenvalue", "u₀", "u₁"),
        ),
        "Each epoch": Table.of({"epoch": np.arange(len(ends)), **progress}),
        "Each update": Table.of(
            {"update": np.arange(len(path)), "w₀": path[:, 0], "w₁": path[:, 1]}
        ),
    }


def _keep_run(outcome: Outcome) -> Changes:
    settings = outcome.settings
    run = KeptRun(**dict(Run.within(settings)), lam=decay_of(outcome.experiment, settings))
    return {"sgd.surface.kept": lambda kept: (*kept, run)[-MOST_KEPT_RUNS:]}


MODEL = ViewModel(
    settings=SurfaceSettings,
    title="Error surface",
    hint="Press play, drag the start, then raise η until the steps overshoot.",
    about=(
        "A straight line has two weights, so its error is a bowl over a plane. Each update steps "
        "against the gradient of one batch of points. Batch descent heads smoothly for the bottom "
        "and diverges above η = 2/λₘₐₓ. One-point steps are cheap but never settle unless η "
        "decays. Keep a run to race it against the next."
    ),
    compute=compute,
    controls=SurfaceSettings.paths("eta", "batch", "epochs", "method", "momentum", "solid"),
    more=(
        *SurfaceSettings.paths("tau0", "weight_decay"),
        "penalty.lam",
        *SurfaceSettings.paths("measure", "clock", "seed", "yaw", "pitch"),
    ),
    examples=EXAMPLES,
    actions=(
        Action("Keep run", "Leaves this run on the plots, to race the next against.", _keep_run),
        Action(
            "Clear kept",
            "Removes the kept runs.",
            lambda _: {"sgd.surface.kept": ()},
            lambda e: bool(SurfaceSettings.chosen(e, "kept")),
        ),
    ),
    step_name="Update",
)
