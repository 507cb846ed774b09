"""The same fit on many data sets: the bias of σ²ᴍʟ, and what weighting by the noise gains."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.design import design_of, with_one_input
from ....experiment.experiment import Experiment
from ....experiment.picture import picture_of
from ....experiment.result import Result, Table
from ....experiment.settings import AnimatedSettings, Choice, Number, Seed, Switch
from ....experiment.stand_in import source_note, source_of
from ....experiment.wording import input_note, penalty_note
from ...model import ViewModel
from ...subset import spread_out
from .ensemble import MOST_POINTS, Ensemble, Fits, ensemble_of, fits_of
from .examples import EXAMPLES
from .questions import Contest, Estimates, contest, estimates

MOST_CURVES = 30
TABLE_LEVELS = (
    "The current fit stands in for the truth, with the noise levels that the table gives."
)
QUESTIONS = {"variance": "Estimating it", "weighting": "Weighting by it"}


class NoiseSettings(AnimatedSettings):
    view_id = "data.noise"

    question: Annotated[
        str,
        Choice(
            label="The noise",
            help="How well its level is estimated, or what knowing σ(x) is worth.",
            options=QUESTIONS,
        ),
    ] = "variance"
    inside: Annotated[
        bool,
        Switch(
            label="Truth inside the model",
            help="Replaces the true function by the closest curve that the basis can make.",
            when=lambda e: e.generator is not None,
        ),
    ] = True
    sets: Annotated[
        int,
        Number(
            label="Data sets", symbol="L", help="How many are drawn.", low=1, high=2000, log=True
        ),
    ] = 200
    seed: Seed = 0


@dataclass(frozen=True, kw_only=True)
class NoiseResult(Result):
    ensemble: Ensemble
    data_axes: tuple[Axis, Axis]
    # The newest data set, and the newest fits: unweighted, then weighted if they compete.
    targets: Array | None
    curves: tuple[Array, ...]
    answer: Estimates | Contest


def compute(experiment: Experiment, settings: NoiseSettings) -> NoiseResult:
    experiment = with_one_input(experiment)
    weighting, sigmas = settings.question == "weighting", experiment.points.sigmas
    given = (
        tuple(sigmas[spread_out(len(sigmas), MOST_POINTS)])
        if weighting and sigmas is not None
        else ()
    )
    ensemble = ensemble_of(
        design_of(experiment),
        source_of(experiment),
        settings.sets,
        settings.seed,
        inside=settings.inside,
        uneven=weighting,
        table_levels=given,
    )
    drawn, plain = settings.step_within(settings.sets), fits_of(ensemble, False)
    methods = (plain, fits_of(ensemble, True)) if weighting else (plain,)
    precision = experiment.notation == "precision"
    answer: Estimates | Contest
    if weighting:
        answer = contest(ensemble, plain, methods[-1], drawn)
    else:
        answer = estimates(ensemble, plain, drawn, _is_lawful(experiment, settings), precision)

    picture = picture_of(experiment)
    newest = slice(max(drawn - MOST_CURVES, 0), drawn if len(ensemble.x) else 0)
    targets = ensemble.truth + ensemble.noise[drawn - 1] if drawn else None
    points = {"x": ensemble.x, "h": ensemble.truth, "σ": ensemble.levels}
    return NoiseResult(
        ensemble=ensemble,
        data_axes=(picture.x_axis, Axis.around(picture.t_axis.label, _band(experiment, ensemble))),
        targets=targets,
        curves=tuple(ensemble.grid_truth + fits.misses[newest] for fits in methods),
        answer=answer,
        formulas=_formulas(weighting, precision),
        readouts=answer.readouts,
        notes=(
            *((TABLE_LEVELS,) if given else source_note(experiment)),
            *_notes(experiment, settings, ensemble, plain),
            *penalty_note(experiment),
            *input_note(experiment),
        ),
        numbers=lambda: {
            **answer.tables,
            "Newest data set": Table.of(points if targets is None else points | {"t": targets}),
        },
        last_step=settings.sets,
    )


def _band(experiment: Experiment, e: Ensemble) -> Array:
    """Where the targets fall. A fit that stands in for the truth may run wild between points."""
    truth, levels = (e.grid_truth, e.grid_levels) if experiment.generator else (e.truth, e.levels)
    return np.array([truth - 2.5 * levels, truth + 2.5 * levels])


def _is_lawful(experiment: Experiment, settings: NoiseSettings) -> bool:
    """Whether Nσ²ᴍʟ/σ² is exactly χ²."""
    generator = experiment.generator
    return generator is None or (generator.noise == "gaussian" and settings.inside)


def _formulas(weighting: bool, precision: bool) -> tuple[str, ...]:
    squares = r"\sum_n(t_n-y_n)^2"
    if weighting:
        weight = r"\beta(x_n)" if precision else r"/\sigma(x_n)^2"
        return (
            rf"\text{{unweighted: }}\frac{{1}}{{2}}{squares}",
            rf"\text{{weighted: }}\frac{{1}}{{2}}{squares}{weight}",
        )
    true, estimate = (
        (r"\beta^{-1}", r"\beta^{-1}_{\mathrm{ML}}")
        if precision
        else (r"\sigma^2", r"\sigma^2_{\mathrm{ML}}")
    )
    return (
        rf"{estimate}=\frac{{1}}{{N}}{squares}",
        rf"\mathbb{{E}}[{estimate}]=\frac{{N-M}}{{N}}\,{true}",
    )


def _notes(experiment: Experiment, settings: NoiseSettings, e: Ensemble, plain: Fits) -> list[str]:
    (count, size), generator = e.rows.shape, experiment.generator
    estimating, wanted = settings.question == "variance", len(experiment.points)
    notes = {
        "There are no points, so there is nothing to fit.": not count,
        "There is no noise, so all the data sets are the same.": count and not e.levels.any(),
        "Every fit meets every point, so no residual is left to estimate or to weight.": (
            0 < count == plain.rank
        ),
        f"The inputs fix only {plain.rank} of the {size} weights, so M counts as {plain.rank}.": (
            estimating and plain.rank < min(size, count)
        ),
        "Whatever the model cannot follow is counted as noise, which raises the estimate.": (
            estimating and generator and not settings.inside
        ),
        "The noise varies with x, so (N − M)/N holds only roughly. Numbers has the exact value.": (
            estimating and count and np.ptp(e.levels) > 0
        ),
        "σ is even, so here it is varied: 0.25σ in the middle, 1.75σ at the ends.": e.stretched,
        "These fits are unweighted.": estimating and experiment.basis.weighted,
        f"Each data set has {MOST_POINTS:,} points here, not {wanted:,}.": (
            count == MOST_POINTS < wanted
        ),
    }
    return [note for note, applies in notes.items() if applies]


MODEL = ViewModel(
    settings=NoiseSettings,
    title="Noise",
    hint="Same inputs, fresh noise each time. Press play, then try more basis functions.",
    about=(
        "Every data set has the same inputs and new noise. A fit with M weights bends towards its "
        "own noise and so hides M of the N directions in which the noise can point: the mean "
        "squared residual falls short of the true variance by the factor (N − M)/N. Where the "
        "noise level varies with x, weighting each point by 1/σ(x)² gives the likeliest fit. If "
        "the model holds the truth, no unbiased linear fit varies less, at any x."
    ),
    compute=compute,
    controls=(
        "data.noise.question",
        "data.noise.inside",
        "basis.size",
        "generator.count",
        "generator.sigma",
        "generator.sigma_formula",
    ),
    more=NoiseSettings.paths("sets", "seed"),
    examples=EXAMPLES,
    step_name="Data set",
)
