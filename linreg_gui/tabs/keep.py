"""Buttons that leave the fitted curve behind as a ghost. The result needs a `picture`."""

import numpy as np

from ..experiment.changes import Changes
from ..experiment.experiment import MAX_KEPT
from ..experiment.refusal import MAX_MAGNITUDE
from .model import Action, Outcome


def _keep(outcome: Outcome) -> Changes:
    picture = outcome.result.picture
    if picture.curve is None or picture.columns is None:
        return {}
    curve = np.column_stack([picture.grid, np.clip(picture.curve, -MAX_MAGNITUDE, MAX_MAGNITUDE)])
    return {"kept": lambda kept: (*kept, curve.tolist())[-MAX_KEPT:]}


KEEP_CURVE = (
    Action("Keep curve", "Leaves this fit on the plot, to compare with the next.", _keep),
    Action(
        "Clear kept", "Removes the kept curves.", lambda _: {"kept": ()}, lambda e: bool(e.kept)
    ),
)
