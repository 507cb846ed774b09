"""The models to compare, and how each of them scores."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.progress import checkpoint

from ....experiment.design import design_of
from ....experiment.experiment import Experiment
from ....experiment.fit import rms
from ....experiment.memory import remembered
from ....experiment.shared_settings import BASES, HUGE, Basis
from ....experiment.text import counted
from ...belief import belief_of, weighting_term
from ..validation import Validation, true_error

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
    lams = np.array([min(shared.prior.alpha / shared.prior.beta, HUGE)])
    rows, curves = [], []
    for done, model in enumerate(models):
        checkpoint(done / len(models))
        experiment = shared.model_copy(update={"basis": model.basis})
        design, belief = design_of(experiment), belief_of(experiment)
        validation = Validation.of(experiment, folds or len(design.x), seed)
        rows.append(
            (
                belief.fit_term + weighting_term(design),
                belief.occam_term,
                rms(design.t - design.Phi @ belief.mean) ** 2,
                (validation.k_fold if folds else validation.leave_one_out)(lams)[0],
                true_error(design, shared.generator, belief.mean[None])[0],
            )
        )
        curves.append(design.grid_rows @ belief.mean)
    fit, occam, training, unseen, true = np.transpose(rows)
    notes = validation.notes(leaves_one_out=not folds)
    return Scores(fit, occam, training, unseen, true, np.array(curves), notes)
