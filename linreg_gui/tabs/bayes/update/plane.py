"""Densities over the two weights, as nested ellipses."""

import numpy as np

from core.arrays import Array
from core.posterior import Posterior, posterior

from ....experiment.axis import Axis
from ....experiment.bowl import Bowl, plane_axes
from ....experiment.design import Design
from ....experiment.experiment import Experiment
from ....experiment.memory import remembered
from ....experiment.shared_settings import Prior

Outlines = tuple[Array, Array]

# In standard deviations.
LEVELS = np.array([3.0, 2.0, 1.0])
# In widths of the plot. An ellipse this long looks like the endless strip that it stands for.
LONGEST = 10.0
THINNEST = 1e-5
# The numbers of points after which the belief leaves its outline behind.
MILESTONES = (0, 1, 2, 4, 8)


def whole_plane(experiment: Experiment, final: Posterior) -> tuple[Axis, Axis]:
    """The middle of the prior and where the belief ends up, so that playback moves no axis."""
    centre = np.where(final.penalised, 0.0, final.mean)
    spread = experiment.t_spread
    reach = float(np.clip(1.8 * final.alpha**-0.5, 0.3 * spread, 2 * spread))
    return plane_axes(centre - reach, centre + reach, final.mean, margin=0.1)


def close_up(before: Posterior, after: Posterior) -> tuple[Axis, Axis]:
    reach = LEVELS[0] * np.sqrt(before.covariance.diagonal())
    return plane_axes(before.mean - reach, before.mean + reach, after.mean, margin=0.08)


def belief_outlines(belief: Posterior, axis: Axis) -> Outlines:
    if not belief.proper:
        deviations = np.where(belief.penalised, belief.alpha**-0.5, np.inf)
        return _outlines(belief.mean, deviations, np.eye(2), axis)
    directions, deviations, _ = np.linalg.svd(belief.factor)
    return _outlines(belief.mean, deviations, directions, axis)


@remembered
def earlier_outlines(design: Design, prior: Prior, axis: Axis) -> dict[int, Array]:
    """By the number of points, w₀ and w₁ around the ellipse of two standard deviations."""
    outlines = {}
    for count in MILESTONES[: np.searchsorted(MILESTONES, len(design.t))]:
        Phi, t = design.Phi[:count], design.t[:count]
        belief = posterior(Phi, t, prior.alpha, prior.beta, penalised=design.penalised)
        if belief.proper:
            outlines[count] = np.array(belief_outlines(belief, axis))[:, 1]
    return outlines


def likelihood_outlines(phi: Array, t: float, beta: float, axes: tuple[Axis, Axis]) -> Outlines:
    """One point only fixes wᵀφ, so its likelihood is a strip across the direction of φ."""
    length = float(np.hypot(*phi))
    across = phi / length
    middle = np.array([axis.from_unit(0.5) for axis in axes])
    centre = middle + across * (t / length - middle @ across)
    directions = np.column_stack([across, [-across[1], across[0]]])
    return _outlines(centre, np.array([beta**-0.5 / length, np.inf]), directions, axes[0])


def _outlines(centre: Array, deviations: Array, directions: Array, axis: Axis) -> Outlines:
    side = axis.high - axis.low
    drawn = np.clip(deviations, THINNEST * side, LONGEST * side)
    return Bowl(centre, drawn**-2, directions).contours(LEVELS**2 / 2)
