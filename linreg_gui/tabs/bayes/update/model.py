"""Bayes' rule on the straight line, a point at a time."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np

from core import fit_least_squares
from core.arrays import Array
from core.posterior import Posterior

from ....experiment.axis import Axis
from ....experiment.design import Design, as_straight_line, design_of
from ....experiment.experiment import Experiment
from ....experiment.fit import Fit
from ....experiment.picture import Picture, picture_of
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.settings import AnimatedSettings, Seed, Switch
from ....experiment.table_units import in_table_units
from ....experiment.text import number
from ....experiment.wording import PHI, T, line_formulas
from ...belief import belief_of, noise_variance
from ...belief_wording import (
    COVARIANCE,
    flat_prior_note,
    in_notation,
    one_input_note,
    prior_formula,
    weighting_note,
)
from ...model import Action, ViewModel
from ..settings import Samples
from .examples import EXAMPLES
from .plane import (
    Outlines,
    belief_outlines,
    close_up,
    earlier_outlines,
    last_doubling,
    likelihood_outlines,
    whole_plane,
)

# Past this many points the posterior is a speck on the whole plane.
MOST_FOR_WHOLE_PLANE = 20
# The mean of a quadratic over [−1, 1] is exactly its mean at these two places.
GAUSS_NODES = np.array([-1, 1]) / np.sqrt(3)


class UpdateSettings(AnimatedSettings):
    view_id = "bayes.update"

    samples: Samples = 12
    follow: Annotated[
        bool, Switch(label="Zoom with the belief", help="The weight axes close in as it narrows.")
    ] = False
    seed: Seed = 0

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        frame = experiment.frame
        return {"follow": frame.mapped or frame.count > MOST_FOR_WHOLE_PLANE}


@dataclass(frozen=True, kw_only=True)
class UpdateResult(Result):
    seen: int
    axes: tuple[Axis, Axis]
    prior: Outlines
    likelihood: Outlines | None
    posterior: Outlines
    earlier: Outlines | None
    # A row of weights for each sampled line.
    samples: Array
    # None unless the true function is a line.
    true_weights: Array | None
    # The points seen so far, and those still to come.
    picture: Picture
    waiting: tuple[Array, Array]
    # φ at the two ends of the data plot.
    end_rows: Array

    def lines(self, weights: Array) -> tuple[Array, Array]:
        """The ends of the line that each row of weights stands for."""
        x_axis = self.picture.x_axis
        return np.array([x_axis.low, x_axis.high]), weights @ self.end_rows.T


def compute(experiment: Experiment, settings: UpdateSettings) -> UpdateResult:
    line = as_straight_line(experiment)
    design = design_of(line)
    count = len(design.x)
    seen = settings.step_within(count)
    before = after = belief_of(line, max(seen - 1, 0))
    if seen:
        after = before.updated(design.Phi[seen - 1], design.t[seen - 1])
    picture = picture_of(line, after.mean)
    true_weights = _true_weights(design, picture)
    if settings.follow:  # zooms in jumps, so that the belief is seen to narrow in between
        axes = close_up(belief_of(line, last_doubling(seen - 1)), before, after)
    else:
        axes = whole_plane(line, belief_of(line), true_weights)
    likelihood = None
    if seen:
        newest = design.Phi[seen - 1], float(design.t[seen - 1])
        likelihood = likelihood_outlines(*newest, after.beta, axes)
    milestones = {} if settings.follow else earlier_outlines(design, line.prior, axes)
    earlier = np.array([outline for after_n, outline in milestones.items() if after_n < seen])
    deviations = np.sqrt(_with_flat_prior(after).diagonal())
    return UpdateResult(
        seen=seen,
        axes=axes,
        prior=belief_outlines(before, axes),
        likelihood=likelihood,
        posterior=belief_outlines(after, axes),
        earlier=(earlier[:, 0], earlier[:, 1]) if len(earlier) else None,
        samples=after.sample(np.random.default_rng(settings.seed), settings.samples),
        true_weights=true_weights,
        picture=replace(picture, x=picture.x[:seen], t=picture.t[:seen]),
        waiting=(picture.x[seen:], picture.t[seen:]),
        end_rows=design.features.at(picture.x_axis.from_unit([0, 1])),
        last_step=count,
        formulas=(*line_formulas(line), prior_formula(line), _update_formula(line)),
        readouts=(
            *(
                Readout(
                    name,
                    f"{number(mean, 3)} ± {number(deviation, 2)}"
                    if np.isfinite(deviation)
                    else "any",
                    "The posterior mean and standard deviation.",
                    Role.FIT,
                )
                for name, mean, deviation in zip(
                    ("Bias w₀", "Slope w₁"), after.mean, deviations, strict=True
                )
            ),
            Readout(
                "Mean predictive variance",
                _mean_predictive_variance(line, after),
                "Noise plus φᵀSφ, averaged over the range of x.",
            ),
        ),
        notes=(*flat_prior_note(after), *weighting_note(line), *one_input_note(experiment, line)),
        numbers=lambda: {
            "Posterior": _belief_table(line, after),
            "Before the newest point": _belief_table(line, before),
        },
    )


def _with_flat_prior(belief: Posterior) -> Array:
    """The covariance, with the infinite variance of a bias that nothing has fixed yet."""
    return belief.covariance + np.diag([0 if belief.proper else np.inf, 0])


def _mean_predictive_variance(line: Experiment, belief: Posterior) -> float:
    if not belief.proper:
        return np.inf
    low, high = line.x_span
    nodes = design_of(line).features.at((low + high) / 2 + (high - low) / 2 * GAUSS_NODES)
    noise = noise_variance(line, low + (high - low) * np.arange(0.0005, 1, 0.001))
    return float(noise.mean() + belief.weight_variance(nodes).mean())


def _true_weights(design: Design, picture: Picture) -> Array | None:
    if picture.truth is None:
        return None
    known = np.flatnonzero(np.isfinite(picture.truth))
    if len(known) < 3:
        return None
    rows, truth = design.grid_rows[known], picture.truth[known]
    weights = fit_least_squares(rows, truth).weights
    return weights if np.abs(rows @ weights - truth).max() <= 1e-9 * np.abs(truth).max() else None


def _update_formula(line: Experiment) -> str:
    outer = rf"{PHI}_n{PHI}_n{T}" + r"/\sigma_n^2" * (design_of(line).row_weights is not None)
    gain = in_notation(line, r"\beta", r"\sigma^{-2}")
    return rf"{COVARIANCE}_n^{{-1}}={COVARIANCE}_{{n-1}}^{{-1}}+{gain}\,{outer}"


def _belief_table(line: Experiment, belief: Posterior) -> Table:
    design, covariance = design_of(line), _with_flat_prior(belief)
    mean = np.where(np.isfinite(covariance.diagonal()), belief.mean, np.nan)
    columns = {"mean": mean, "S, w₀": covariance[0], "S, w₁": covariance[1]}
    if line.frame.mapped and belief.proper:
        columns["mean in the table's units"] = in_table_units(line, Fit(design, belief.mean))
    return Table.of(columns, design.features.weight_names)


MODEL = ViewModel(
    settings=UpdateSettings,
    title="Updating",
    hint="Press play, or click to add points. Hover over a weight to see its straight line.",
    about=(
        "Each spot of the weight plane is one straight line. A new point favours the lines that "
        "pass near it, which form a strip: its likelihood. Multiplying the belief so far by that "
        "strip gives the posterior, and that is the prior for the next point. The shades end at "
        "one, two and three standard deviations. The order of the points makes no difference to "
        "where the belief ends up, and its width depends on where they are in x, never on t."
    ),
    compute=compute,
    controls=("prior.alpha", "prior.beta", "bayes.update.samples", "bayes.update.follow"),
    more=("penalty.bias", "bayes.update.seed"),
    examples=EXAMPLES,
    actions=(
        Action(
            "Clear points",
            "Goes back to the prior, so that points can be added by hand.",
            lambda _: {"points": lambda points: points.emptied()},
        ),
    ),
    step_name="Point",
)
