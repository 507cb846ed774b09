from contextlib import suppress
from typing import Any

import numpy as np

from ....experiment.experiment import Experiment
from ....experiment.features import features_of
from ....experiment.refusal import Refusal
from ....experiment.settings import AnimatedSettings
from ..steps import Steps, least_variance

DEFAULT_EPOCHS, DEFAULT_GRADIENTS = 300, 3_000_000


class ModesSettings(AnimatedSettings, Steps):
    view_id = "sgd.modes"

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        """Batch descent with η near 1/(N·max‖φ‖²), which is stable wherever the points lie."""
        count = max(len(experiment.points), 1)
        eta = least_variance(experiment) / count / _longest_row(experiment)
        return {
            "eta": float(f"{min(max(eta, 1e-200), 1e100):.1g}"),
            "batch": count,
            "epochs": min(DEFAULT_EPOCHS, DEFAULT_GRADIENTS // count),
        }


def _longest_row(experiment: Experiment) -> float:
    """max‖φ‖² over the frame, and at least 1. Standardised columns have a mean square of 1."""
    e = experiment
    features = features_of(e.basis, e.frame, e.columns, e.points.input_names)
    if not e.basis.standardised:
        with suppress(Refusal):  # the computation reports it
            low, high = np.array(e.frame.inputs)[list(features.inputs)].T
            return float((features.of(np.linspace(low, high, 65)) ** 2).sum(axis=1).max(initial=1))
    return max(len(features), 1)
