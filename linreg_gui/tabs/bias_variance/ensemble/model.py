"""Ridge on many data sets: λ trades the spread of the fits against the error of their average."""

import math
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.design import Design, design_of, with_one_input
from ....experiment.experiment import Experiment
from ....experiment.memory import remembered
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.settings import AnimatedSettings, Coordinate, Seed, Switch
from ....experiment.stand_in import source_note, steady_source_of
from ....experiment.wording import input_note
from ...model import Action, Outcome, ViewModel
from ..spread import Spread, drawn_span, spread_of
from ..trials import Draws, Terms, Trial, affordable_sets, draws_of
from ..wording import BIAS_COLOUR, VARIANCE_COLOUR, Sets, term_formulas
from .examples import EXAMPLES
from .slice import Slice, slice_at

TEST_POINTS = 2000
LEAST_LOG, LOG_STEP = -12, 0.25
MOST_POINTS_SHOWN = 200


class EnsembleSettings(AnimatedSettings):
    view_id = "bias-variance.ensemble"

    sets: Sets = 100
    seed: Seed = 11
    logarithmic: Annotated[
        bool, Switch(label="Logarithmic errors", help="Shows small and large terms together.")
    ] = False
    probe: Coordinate = 0.0

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        low, high = experiment.x_span
        # A table's noise often dwarfs the other terms.
        return {"probe": low + 0.75 * (high - low), "logarithmic": experiment.frame.mapped}


@dataclass(frozen=True, eq=False)
class Sweep:
    """Every data set fitted at every λ of the plot."""

    trial: Trial
    logs: Array
    weights: Array
    terms: Terms


@dataclass(frozen=True, kw_only=True)
class EnsembleResult(Result):
    spread: Spread
    # The newest data set, while they are being drawn.
    points: tuple[Array, Array] | None
    logs: Array
    terms: Terms
    term_axes: tuple[Axis, Axis]
    log_lam: float
    best_lam: float | None
    slice: Slice


@remembered
def _sweep(draws: Draws, design: Design) -> Sweep:
    trial = Trial(draws, design.features, design.penalised, design.row_weights is not None)
    most = math.ceil(math.log(30 * max(draws.x.shape[1], 30)))
    logs = np.arange(LEAST_LOG, most + LOG_STEP, LOG_STEP)
    weights = trial.weights(np.exp(logs))
    return Sweep(trial, logs, weights, trial.terms(weights))


@remembered
def _terms_so_far(sweep: Sweep, drawn: int) -> Terms:
    complete = drawn == sweep.weights.shape[1]
    return sweep.terms if complete else sweep.trial.terms(sweep.weights[:, :drawn])


@remembered
def _weights_at(trial: Trial, lam: float) -> Array:
    return trial.weights(np.array([lam]))


def _error_axis(terms: Terms, logarithmic: bool) -> Axis:
    """Framed on the valley, which a variance that blows up would flatten."""
    least, most = float(terms.total.min()), float(terms.total.max())
    if logarithmic:
        floor = max(min(terms.bias2.min(), terms.variance.min()), 1e-3 * least)
        return Axis.around("squared error", floor, min(most, 1e4 * least), scale="log")
    top = min(3 * least, 1.3 * most) if least > 1e-4 * most else 0.05 * most
    return Axis("squared error", 0, top or 1.0)


def compute(experiment: Experiment, settings: EnsembleSettings) -> EnsembleResult:
    experiment = with_one_input(experiment)
    design, generator, lam = design_of(experiment), experiment.generator, experiment.penalty.lam
    count = generator.count if generator else len(design.x)
    sets, notes = affordable_sets(settings.sets, [(count, len(design.features))])
    draws = draws_of(steady_source_of(experiment), settings.seed, sets, count, TEST_POINTS)
    sweep, drawn = _sweep(draws, design), settings.step_within(sets)
    trial, logs, terms = sweep.trial, sweep.logs, _terms_so_far(sweep, drawn)
    weights = _weights_at(trial, lam)
    now = trial.terms(weights[:, :drawn])
    best_lam = math.exp(logs[terms.total.argmin()]) if drawn else None
    probe = float(np.clip(settings.probe, *drawn_span(experiment)))
    cut = slice_at(trial, weights[0], drawn, probe)
    shows_points, latest = 0 < drawn < max(sets, 2), np.s_[drawn - 1, :MOST_POINTS_SHOWN]
    return EnsembleResult(
        spread=spread_of(experiment, draws.source, design.features, weights[0, :drawn]),
        points=(draws.x[latest], draws.t[latest]) if shows_points else None,
        logs=logs,
        terms=terms,
        term_axes=(
            Axis("ln λ", logs[0] - 0.4, logs[-1] + 0.4),
            _error_axis(sweep.terms, settings.logarithmic),
        ),
        log_lam=math.log(lam) if lam else LEAST_LOG - 0.4,
        best_lam=best_lam,
        slice=cut,
        last_step=sets,
        formulas=term_formulas(experiment),
        readouts=_readouts(now),
        notes=(
            *source_note(experiment, "unpenalised"),
            *input_note(experiment),
            *notes,
            *_notes(experiment, count, drawn, shows_points),
        ),
        marks={"penalty.lam": {"best": best_lam} if best_lam else {}},
        numbers=lambda: {
            "Against ln λ": Table.of({"ln λ": logs, **terms.columns()}),
            "Slice": Table.of_values(
                {"x₀": probe, "h": cut.truth, "bias²": cut.bias**2, "variance": cut.sd**2}
            ),
            "Predictions at x₀": Table.of({"y": cut.predictions}),
            "Weights": Table(weights[0, :drawn], design.features.names),
        },
    )


def _readouts(now: Terms) -> tuple[Readout, ...]:
    bias2, variance, noise, total, test = (float(value[0]) for value in now.columns().values())
    return (
        Readout("Bias²", bias2, "How far the average fit lies from the truth.", BIAS_COLOUR),
        Readout("Variance", variance, "How far fits stray from their average.", VARIANCE_COLOUR),
        Readout("Noise", noise, "What even the truth cannot predict.", Role.RESIDUAL),
        Readout("Sum", total, "Bias² + variance + noise."),
        Readout(
            "Test error", test, f"Measured apart, on {TEST_POINTS:,} fresh points a fit.", Role.DATA
        ),
    )


def _notes(experiment: Experiment, count: int, drawn: int, shows_points: bool) -> list[str]:
    notes = {
        "The data sets have no points, so every fit is 0: all bias, no variance.": not count,
        "No data set has been drawn yet. Press play, or step forward.": drawn == 0,
        "One fit cannot vary, so all its error counts as bias. Draw more.": drawn == 1,
        f"The plot shows {MOST_POINTS_SHOWN} of the newest set's points.": (
            count > MOST_POINTS_SHOWN and shows_points
        ),
        "These fits use ridge, not the lasso.": experiment.penalty.kind == "lasso",
    }
    return [note for note, applies in notes.items() if applies]


def _to_the_best(outcome: Outcome) -> dict[str, float]:
    return {"penalty.lam": outcome.result.best_lam} if outcome.result.best_lam else {}


MODEL = ViewModel(
    settings=EnsembleSettings,
    title="Ensemble",
    hint="Drag ln λ: stiff ridge fits agree but miss the truth; loose ones scatter around it.",
    about=(
        "Had the data come out differently, so would the fit. Here the same ridge model is fitted "
        "to many data sets from one source. Bias is the gap between their average and the truth; "
        "variance is their scatter around that average. With the noise they add up to the "
        "expected squared error, which the rings measure separately on fresh points. Angle "
        "brackets average over 2,000 test inputs. The latest 25 fits are drawn; all of them count. "
        "The measured bias² is too high by about variance/L, which shows where λ is tiny."
    ),
    compute=compute,
    controls=(
        "penalty.lam",
        "bias-variance.ensemble.sets",
        "generator.count",
        "generator.sigma",
        "basis.size",
    ),
    more=("bias-variance.ensemble.logarithmic", "bias-variance.ensemble.seed"),
    examples=EXAMPLES,
    actions=(Action("Go to the best λ", "Moves λ to where the sum is least.", _to_the_best),),
    step_name="Data set",
)
