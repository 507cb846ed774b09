"""What the views that use α and β say about them."""

from core.posterior import Posterior

from ..experiment.design import design_of
from ..experiment.experiment import Experiment
from ..experiment.wording import input_note

MEAN, COVARIANCE = r"\mathbf{m}", r"\mathbf{S}"
NO_PEAK = (
    "The evidence has no finite peak: these targets look like pure noise, or have no noise at "
    "all. The α and β given are finite values on the way there."
)


def in_notation(experiment: Experiment, precision: str, variance: str) -> str:
    """The wording with β or the one with σ², as the user prefers."""
    return precision if experiment.notation == "precision" else variance


def prior_formula(experiment: Experiment) -> str:
    prior = r"w_j\sim\mathcal{N}(0,\alpha^{-1})"
    flat_bias = experiment.basis.bias and not experiment.penalty.bias
    return prior + r",\ w_0\ \text{flat}" * flat_bias


def flat_prior_note(belief: Posterior) -> tuple[str, ...]:
    note = (
        "The bias has a flat prior, so until a point arrives it could be anything. "
        "The curves are drawn around the middle of the plot."
    )
    return () if belief.proper else (note,)


def one_input_note(shared: Experiment, derived: Experiment) -> tuple[str, ...]:
    """For a view whose own model reads one input, while the shared one may read several."""
    caveat = " The noise level may need raising, as the others no longer help to explain t."
    return tuple(note + caveat * (not design_of(shared).has_curve) for note in input_note(derived))


def weighting_note(experiment: Experiment) -> tuple[str, ...]:
    if design_of(experiment).row_weights is None:
        return ()
    noise, neutral = in_notation(experiment, "σₙ²/β", "σ²σₙ²"), in_notation(experiment, "β", "σ²")
    return (
        f"A weighted point has noise variance {noise}, so {neutral} = 1 takes each σₙ as given.",
    )
