"""Choosing between models, or averaging over them."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from pydantic import Field

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.changes import changed
from ....experiment.design import design_of, shown_input
from ....experiment.experiment import Experiment
from ....experiment.picture import Picture, picture_of
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.settings import Choice, Number, Seed, Switch, ViewSettings
from ...belief_wording import MEAN, one_input_note, prior_formula, weighting_note
from ...keep import KEEP_CURVE
from ...model import ViewModel
from ..colours import EVIDENCE, K_FOLD, LEAVE_ONE_OUT
from ..validation import Folds, error_axis, least, with_headroom
from .candidates import COMPARISONS, Scores, candidates, scores_of
from .examples import EXAMPLES

TARGETS = r"\mathbf{t}"


class ModelsSettings(ViewSettings):
    view_id = "selection.models"

    compare: Annotated[
        str,
        Choice(
            label="Compare",
            help="Polynomials, sizes of the shared basis, or every family at the shared size.",
            options=COMPARISONS,
        ),
    ] = "degree"
    largest: Annotated[
        int,
        Number(
            label="Largest",
            help="The highest degree or size in the comparison.",
            low=1,
            high=40,
            span=(1, 20),
            when=lambda e: ModelsSettings.chosen(e, "compare") != "family",
        ),
    ] = 9
    by_folds: Annotated[
        bool, Switch(label="Validate by folds", help="Off, one point is left out at a time.")
    ] = False
    folds: Folds = 5
    seed: Seed = 0
    # The candidate under the cursor. None follows the most probable one.
    inspected: Annotated[int, Field(ge=0)] | None = None


@dataclass(frozen=True, kw_only=True)
class ModelsResult(Result):
    names: tuple[str, ...]
    scores: Scores
    errors: dict[str, Array]
    # The position and the score of each criterion's choice.
    choices: dict[str, tuple[float, float]]
    best: int
    inspected: int
    model_axis: Axis
    evidence_axis: Axis
    error_axis: Axis
    picture: Picture


def compute(shared: Experiment, settings: ModelsSettings) -> ModelsResult:
    experiment = shared
    if experiment.basis.kind == "columns":  # the candidates are functions of the one input shown
        one_input = {"columns.input": shown_input(experiment), "basis.kind": "polynomial"}
        experiment = changed(experiment, one_input)
    models = candidates(experiment.basis, settings.compare, settings.largest)
    names = tuple(model.name for model in models)
    folds = settings.folds if settings.by_folds else None
    scores = scores_of(experiment, models, folds, settings.seed)
    design, evidence, probability = design_of(experiment), scores.log_evidence, scores.probability
    fitted = len(design.x) > 0
    method = "k-fold" if folds else "leave-one-out"
    errors = {"training": scores.training, method: scores.validation, "true": scores.true}
    best = int(probability.argmax())
    picks = {name: least(values) for name, values in errors.items()} | {"evidence": best}
    picked = {name: index for name, index in picks.items() if index is not None and fitted}
    values = errors | {"evidence": evidence}
    inspected = best if settings.inspected is None else min(settings.inspected, len(models) - 1)
    axis_label = {"family": "", "size": "basis functions", "degree": "degree"}[settings.compare]

    def pick(criterion: str) -> str:
        return names[picked[criterion]] if criterion in picked else "–"

    return ModelsResult(
        names=names,
        scores=scores,
        errors=errors,
        choices={name: (index, float(values[name][index])) for name, index in picked.items()},
        best=best,
        inspected=inspected,
        model_axis=Axis.of_names(axis_label, tuple(model.tick for model in models)),
        evidence_axis=_evidence_axis(scores),
        error_axis=error_axis(
            design, [scores.validation, scores.true], [scores.training], reach=10
        ),
        picture=replace(
            picture_of(experiment), curve=probability @ scores.curves if fitted else None
        ),
        formulas=(
            rf"\ln p({TARGETS})=\ln p({TARGETS}|{MEAN})+\text{{Occam}}",
            prior_formula(experiment),
            rf"\bar{{y}}=\sum_i p(i|{TARGETS})\,y_i",
        ),
        readouts=(
            Readout("Evidence picks", pick("evidence"), "The most probable model.", EVIDENCE),
            Readout(
                "Validation picks",
                pick(method),
                f"The least {method} error, for ridge at λ = α/β.",
                K_FOLD if folds else LEAVE_ONE_OUT,
            ),
            Readout(
                "Truly best",
                pick("true"),
                "The least error on new points. Only generated data can tell.",
                Role.TRUTH,
            ),
            Readout("Log evidence", float(evidence[inspected]), "Of the model at the cursor."),
            Readout("Probability", float(probability[inspected]), "Of the model at the cursor."),
        ),
        notes=(*scores.notes, *weighting_note(experiment), *one_input_note(shared, experiment)),
        numbers=lambda: {
            "Models": Table.of(
                {
                    "log evidence": evidence,
                    "fit term": scores.fit,
                    "Occam term": scores.occam,
                    "probability": probability,
                    **errors,
                },
                names,
            )
        },
    )


def _evidence_axis(scores: Scores) -> Axis:
    """Hopeless models fall off the bottom, so that the contenders can be told apart."""
    evidence = np.maximum(scores.log_evidence, -1e300)
    middle = np.median(evidence)
    floor = middle - max(1.5 * (scores.fit.max() - middle), 10)
    return with_headroom(Axis.around("ln p", np.maximum([evidence, scores.fit], floor)))


MODEL = ViewModel(
    settings=ModelsSettings,
    title="Comparing models",
    hint="Bigger models fit better but pay more. Lower α and watch the Occam penalty grow.",
    about=(
        "The log evidence is the log likelihood at the posterior mean m plus an Occam term, which "
        "is never positive: a model that could have explained many data sets has little "
        "probability for any one. If the models are equally likely beforehand, their posterior is "
        "proportional to the evidence, and it weights the averaged prediction. The evidence "
        "depends on the prior; cross-validation, here of ridge at λ = α/β, depends on it far less."
    ),
    compute=compute,
    controls=(*ModelsSettings.paths("compare", "largest"), "prior.alpha", "prior.beta"),
    more=(*ModelsSettings.paths("by_folds", "folds", "seed"), "basis.standardised", "penalty.bias"),
    examples=EXAMPLES,
    actions=KEEP_CURVE,
)
