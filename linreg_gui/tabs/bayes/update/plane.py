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

Axes = tuple[Axis, Axis]
Outlines = tuple[Array, Array]

# In standard deviations.
LEVELS = np.array([3.0, 2.0, 1.0])
# In widths of the plot. An ellipse this long looks like the endless strip that it stands for.
LONGEST = 10.0
THINNEST = 1e-5
# The numbers of points after which the belief leaves its outline behind.
MILESTONES = (0, 1, 2, 4, 8)


def whole_plane(experiment: Experiment, final: Posterior, truth: Array | None) -> Axes:
    """The prior's middle, the final belief and the truth, so that playback moves no axis."""
    centre = np.where(final.penalised, 0.0, final.mean)
    spread = experiment.t_spread
    reach = float(np.clip(1.8 * final.alpha**-0.5, 0.3 * spread, 2 * spread))
    doubt = np.minimum(LEVELS[1] * np.sqrt(final.covariance.diagonal()), reach)
    corners = centre - reach, centre + reach, final.mean - doubt, final.mean + doubt
    return plane_axes(*corners, centre if truth is None else truth, margin=0.1)


def last_doubling(count: int) -> int:
    """The last of 0, 1, 2, 4, 8, … that `count` has reached."""
    return 1 << (count.bit_length() - 1) if count > 0 else 0


def close_up(*beliefs: Posterior) -> Axes:
    """Each weight gets its own scale, so that the ellipses fill a plot of any shape."""
    means = np.array([belief.mean for belief in beliefs])
    reach = LEVELS[0] * np.sqrt([belief.covariance.diagonal() for belief in beliefs])
    bias, slope = np.vstack([means - reach, means + reach]).T
    return Axis.around("w₀", bias), Axis.around("w₁", slope)


def belief_outlines(belief: Posterior, axes: Axes) -> Outlines:
    if not belief.proper:
        deviations = np.where(belief.penalised, belief.alpha**-0.5, np.inf)
        return _outlines(belief.mean, deviations, np.eye(2), axes)
    directions, deviations, _ = np.linalg.svd(belief.factor)
    return _outlines(belief.mean, deviations, directions, axes)


@remembered
def earlier_outlines(design: Design, prior: Prior, axes: Axes) -> dict[int, Array]:
    """By the number of points, w₀ and w₁ around the ellipse of two standard deviations."""
    outlines = {}
    for count in MILESTONES[: np.searchsorted(MILESTONES, len(design.t))]:
        Phi, t = design.Phi[:count], design.t[:count]
        belief = posterior(Phi, t, prior.alpha, prior.beta, penalised=design.penalised)
        if belief.proper:
            outlines[count] = np.array(belief_outlines(belief, axes))[:, 1]
    return outlines


def likelihood_outlines(phi: Array, t: float, beta: float, axes: Axes) -> Outlines:
    """One point only fixes wᵀφ, so its likelihood is a strip across the direction of φ."""
    length = float(np.hypot(*phi))
    across = phi / length
    middle = np.array([axis.from_unit(0.5) for axis in axes])
    centre = middle + across * (t / length - middle @ across)
    directions = np.column_stack([across, [-across[1], across[0]]])
    return _outlines(centre, np.array([beta**-0.5 / length, np.inf]), directions, axes)


def _outlines(centre: Array, deviations: Array, directions: Array, axes: Axes) -> Outlines:
    side = max(axis.high - axis.low for axis in axes)
    drawn = np.clip(deviations, THINNEST * side, LONGEST * side)
    return Bowl(centre, drawn**-2, directions).contours(LEVELS**2 / 2)
