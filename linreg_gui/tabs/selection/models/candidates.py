"""The models to compare, and how each of them scores."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Array
from core.progress import checkpoint
from core.splits import Problem

from ....experiment.design import design_of
from ....experiment.experiment import Experiment
from ....experiment.memory import remembered
from ....experiment.shared_settings import BASES, HUGE, Basis
from ....experiment.text import counted
from ...belief import weighting_term, with_visible_bias
from ..validation import (
    FEWEST_POINTS,
    Validation,
    evidence_for,
    problem_of,
    training_error,
    true_error,
)

COMPARISONS = {"degree": "Degrees", "size": "Basis sizes", "family": "Families"}
# Short enough for an axis.
_FAMILIES = {
    "polynomial": "Poly",
    "gaussian": "Gauss",
    "logistic": "Sigm",
    "tanh": "Tanh",
    "fourier": "Fourier",
    "haar": "Haar",
    "spline": "Spline",
}


@dataclass(frozen=True)
class Candidate:
    name: str
    tick: str
    basis: Basis


@remembered
def candidates(basis: Basis, compare: str, largest: int) -> tuple[Candidate, ...]:
    """Variations on the shared basis, with their centres spread evenly."""

    def varied(kind: str, size: int) -> Basis:
        return basis.model_copy(update={"kind": kind, "size": size, "centres": None})

    if compare == "family":
        return tuple(
            Candidate(BASES[kind], tick, varied(kind, basis.size))
            for kind, tick in _FAMILIES.items()
        )
    kind = "polynomial" if compare == "degree" or basis.kind == "columns" else basis.kind
    return tuple(
        Candidate(
            f"degree {size}" if kind == "polynomial" else counted(size, "function"),
            str(size),
            varied(kind, size),
        )
        for size in range(largest + 1)
    )


@dataclass(frozen=True)
class Scores:
    """One value, or one row, for each candidate."""

    fit: Array
    occam: Array
    training: Array
    validation: Array
    true: Array
    curves: Array
    notes: tuple[str, ...]

    @property
    def log_evidence(self) -> Array:
        return self.fit + self.occam

    @property
    def probability(self) -> Array:
        """The posterior over the candidates, if all were equally likely beforehand."""
        logs = np.nan_to_num(self.log_evidence)
        odds = np.exp(logs - logs.max())
        return np.asarray(odds / odds.sum())


def scores_of(
    experiment: Experiment, models: tuple[Candidate, ...], folds: int | None, seed: int
) -> Scores:
    """Without `folds`, validation leaves one point out at a time."""
    # Neither λ nor any view's settings matter, so changing them must not repeat the work.
    parts = dict(experiment) | {"penalty": experiment.penalty.model_copy(update={"lam": 0.0})}
    del parts["views"], parts["kept"]
    return _scores(tuple(parts.items()), models, folds, seed)


@remembered
def _scores(
    parts: tuple[tuple[str, object], ...],
    models: tuple[Candidate, ...],
    folds: int | None,
    seed: int,
) -> Scores:
    shared = Experiment.model_validate(dict(parts))
    groups: list[Scores] = []
    for bases in _nested([model.basis for model in models]):
        checkpoint(len(groups) / len(models))
        groups.append(_nested_scores(shared, bases, folds, seed))
    return Scores(
        fit=np.concatenate([group.fit for group in groups]),
        occam=np.concatenate([group.occam for group in groups]),
        training=np.concatenate([group.training for group in groups]),
        validation=np.concatenate([group.validation for group in groups]),
        true=np.concatenate([group.true for group in groups]),
        curves=np.concatenate([group.curves for group in groups]),
        notes=groups[-1].notes,
    )


def _nested(bases: list[Basis]) -> list[list[Basis]]:
    """Groups in which each Φ is the first columns of the last, so one factorisation serves all."""
    if all(basis.kind == "polynomial" for basis in bases):
        return [bases]
    return [[basis] for basis in bases]


def _nested_scores(shared: Experiment, bases: list[Basis], folds: int | None, seed: int) -> Scores:
    experiment = shared.model_copy(update={"basis": bases[-1]})
    lams = np.array([min(shared.prior.alpha / shared.prior.beta, HUGE)])
    design = design_of(experiment)
    problem = problem_of(design, False)
    widest = Validation.of(experiment, folds or FEWEST_POINTS, seed)
    split = widest.split() if folds else None
    # A smaller model gives the remaining columns weight 0.
    means = np.zeros((len(bases), len(design.features)))
    fit, occam, unseen = np.empty((3, len(bases)))
    for row, basis in enumerate(bases):
        checkpoint()
        size = len(design.features) - (bases[-1].size - basis.size)
        part = problem.first(size)
        means[row, :size], fit[row], occam[row] = _posterior_terms(experiment, part)
        plain = widest.problem.first(size) if widest.problem.standardise else part
        validation = replace(widest, problem=plain)
        if split:
            (unseen[row],), _ = validation.by_folds(split.first(size), lams)
        else:
            (unseen[row],) = validation.leave_one_out(lams)
    return Scores(
        fit=fit + weighting_term(design),
        occam=occam,
        training=training_error(problem, means),
        validation=unseen,
        true=true_error(design, shared.generator, means),
        curves=means @ design.grid_rows.T,
        notes=widest.notes(leaves_one_out=not folds),
    )


def _posterior_terms(experiment: Experiment, problem: Problem) -> tuple[Array, float, float]:
    """The posterior mean, and the fit and Occam terms of the log evidence."""
    alpha, beta = experiment.prior.alpha, experiment.prior.beta
    mean, evidence = problem.spectrum.weights(np.array([alpha / beta]))[0], evidence_for(problem)
    if evidence.free < np.count_nonzero(~problem.mask):
        mean = with_visible_bias(experiment, mean, problem.mask)
    fit, occam = evidence.terms(np.log(alpha) - np.log(beta), np.log(beta))
    return mean, float(fit), float(occam)
