"""Choosing the ridge penalty: by validation, by the evidence, and by knowing the truth."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Array, Mask
from core.evidence import EvidencePeak

from ....experiment.axis import Axis
from ....experiment.design import design_of
from ....experiment.experiment import Experiment
from ....experiment.picture import Picture, picture_of
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.settings import AnimatedSettings, Seed
from ....experiment.text import number
from ....experiment.wording import error_formula, input_note
from ...belief import MAXIMISE_EVIDENCE, peak_marks
from ...belief_wording import NO_PEAK, in_notation, weighting_note
from ...model import ViewModel
from ..colours import EVIDENCE, LEAVE_ONE_OUT
from ..validation import Folds, Validation, error_axis, least, plain_design, with_headroom
from .examples import EXAMPLES
from .sweep import log_evidence, sweep_of

LEAST_EVIDENCE_RANGE = 10.0


class LambdaSettings(AnimatedSettings):
    view_id = "selection.lambda"

    folds: Folds = 5
    seed: Seed = 0


@dataclass(frozen=True, kw_only=True)
class LambdaResult(Result):
    log_lams: Array
    # Each score along the grid, and the ln λ and the score at its choice.
    scores: dict[str, Array]
    choices: dict[str, tuple[float, float]]
    lambda_axis: Axis
    error_axis: Axis
    evidence_axis: Axis
    cursor: float
    peak: EvidencePeak
    peak_log_lam: float
    picture: Picture
    fold: int
    held_out: Mask
    fold_curve: Array | None


def compute(experiment: Experiment, settings: LambdaSettings) -> LambdaResult:
    design, lam, beta = design_of(experiment), experiment.penalty.lam, experiment.prior.beta
    validation = Validation.of(experiment, settings.folds, settings.seed)
    sweep = sweep_of(design, validation, experiment.generator, experiment.frame.count)
    log_lams, fold = sweep.log_lams, settings.step_within(validation.folds)
    held_out = sweep.folds == fold
    errors = {
        "training": sweep.training,
        "hold-out": sweep.hold_out[fold],
        "k-fold": sweep.k_fold,
        "leave-one-out": sweep.leave_one_out,
        "true": sweep.true,
    }
    evidence = log_evidence(sweep, design, log_lams, beta)
    scores = errors | {"evidence": evidence}
    best = {name: least(values) for name, values in (errors | {"evidence": -evidence}).items()}
    choices = {
        name: (float(log_lams[index]), float(scores[name][index]))
        for name, index in best.items()
        if index is not None and len(design.x)
    }
    cursor = np.array(math.log(lam) if lam else -math.inf)
    lams, peak, fold_curve = np.array([lam]), sweep.peak, None
    if fold and design.has_curve:
        with np.errstate(over="ignore"):
            (fold_curve,) = sweep.split.predictions(
                fold - 1, lams, plain_design(experiment).grid_rows
            )
    peak_log_lam = math.log(peak.alpha) - math.log(peak.beta)
    noise = in_notation(experiment, "β", "σ²")
    at_peak = {
        "α": peak.alpha,
        "β": peak.beta,
        "σ²": 1 / peak.beta,
        "ln λ": peak_log_lam,
        "log evidence": peak.log_evidence,
        "effective parameters": peak.effective_parameters,
    }
    judges = [sweep.k_fold, sweep.leave_one_out, sweep.true]
    # Over every fold, so that it stands still during playback.
    errors_axis = error_axis(design, judges, [sweep.training, sweep.hold_out], reach=2)
    # The λ axis ends soon after the curves have left through the top.
    in_sight = log_lams[~(np.fmin.reduce(judges) > errors_axis.high)]
    last = max(*in_sight[-1:], float(cursor), log_lams[evidence.argmax()]) + 1
    return LambdaResult(
        log_lams=log_lams,
        scores=scores,
        choices=choices,
        lambda_axis=Axis.around("ln λ", log_lams[0], min(last, log_lams[-1]), margin=0.015),
        error_axis=errors_axis,
        evidence_axis=_evidence_axis(evidence, peak),
        cursor=float(np.clip(cursor, log_lams[0], log_lams[-1])),
        peak=peak,
        peak_log_lam=peak_log_lam,
        picture=picture_of(experiment, sweep.spectrum.weights(lams)[0]),
        fold=fold,
        held_out=held_out,
        fold_curve=fold_curve,
        last_step=validation.folds,
        formulas=(
            error_formula(experiment, "ridge"),
            in_notation(experiment, r"\lambda=\alpha/\beta", r"\lambda=\alpha\sigma^2"),
            r"\gamma=\sum_i\frac{s_i^2}{s_i^2+\lambda}" + "+1" * (not design.penalised.all()),
        ),
        readouts=(
            Readout(
                "Leave-one-out",
                float(validation.leave_one_out(lams)[0]),
                "The mean squared error at this λ, each point predicted from all the others.",
                LEAVE_ONE_OUT,
            ),
            Readout(
                "Log evidence",
                float(log_evidence(sweep, design, cursor, beta)),
                f"At this λ and {noise}.",
                EVIDENCE,
            ),
            Readout(
                "Effective parameters",
                sweep.evidence.effective_parameters(cursor),
                "γ: how many weights the data decide at this λ. The sᵢ are the singular values "
                "of Φ, whose columns are centred first if the bias is free.",
            ),
            Readout(
                f"Peak α, {noise}",
                f"{number(peak.alpha)}, {number(at_peak[noise])}" if len(design.x) else "–",
                "Where the evidence is highest when both may vary.",
                Role.OPTIMUM,
            ),
        ),
        notes=(
            *validation.notes(),
            *[NO_PEAK] * (peak.at_bound and validation.folds > 0),
            *weighting_note(experiment),
            *input_note(experiment),
        ),
        marks=peak_marks(peak),
        numbers=lambda: {
            "Choices": Table(
                np.reshape(list(choices.values()), (-1, 2)), ("ln λ", "score"), tuple(choices)
            ),
            "Evidence peak": Table.of_values(at_peak),
            "Scores": Table.of({"ln λ": log_lams, **scores}),
            "Folds": Table.of({"x": design.x, "t": design.targets, "fold": sweep.folds}),
        },
    )


def _evidence_axis(evidence: Array, peak: EvidencePeak) -> Axis:
    """The fall towards large λ can be thousands deep, and would flatten the peak."""
    top = evidence.max()
    floor = min(evidence[0], top - LEAST_EVIDENCE_RANGE)
    highest = np.nan if peak.at_bound else peak.log_evidence
    return with_headroom(Axis.around("ln p(t)", np.maximum(evidence, floor), highest))


MODEL = ViewModel(
    settings=LambdaSettings,
    title="Choosing λ",
    hint="Drag λ, or a point. Step through the folds: one split is fickle, their average is not.",
    about=(
        "The training error always prefers less penalty, so λ must be judged on points that the "
        "fit has not seen. Hold-out sets one fold aside, k-fold averages over all the folds, and "
        "leave-one-out makes each point a fold. The evidence holds nothing out: it asks how "
        "probable the targets are under the prior α = λβ. A dot marks each score's choice, and "
        "the star the peak over both α and β. Only generated data have a true error."
    ),
    compute=compute,
    controls=("penalty.lam", "selection.lambda.folds", "prior.beta", "basis.size"),
    more=("selection.lambda.seed", "basis.standardised", "penalty.bias"),
    examples=EXAMPLES,
    actions=(MAXIMISE_EVIDENCE,),
    step_name="Fold",
)
