"""What the views of this tab have in common."""

import numpy as np

from core.arrays import Indices

from ...experiment.experiment import Experiment
from ...experiment.refusal import Refusal

# These views hold several copies of Φ at once.
MOST_CELLS = 32_000_000


def spread_out(count: int, most: int) -> Indices:
    """Up to `most` positions among `count`, evenly spread."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)


def ensure_small(count: int, size: int) -> None:
    if count * size > MOST_CELLS:
        raise Refusal(
            f"Φ would hold {count * size:,} numbers, and this view takes {MOST_CELLS:,}. "
            "Use fewer points or basis functions."
        )


def penalty_note(experiment: Experiment) -> tuple[str, ...]:
    penalty = experiment.penalty
    note = f"This is plain least squares: the {penalty.kind} penalty is left out here."
    return (note,) if penalty.kind != "none" and penalty.lam else ()
