from ....experiment.changes import Changes
from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example
from .settings import ModesSettings

_ONE_POINT = {"eta": 0.5, "batch": 1, "tau0": 3000, "epochs": 3000, "seed": 1}
_BATCH = {"eta": 0.02, "batch": 30, "epochs": 300}
_STANDARDISED = {"basis.standardised": True}


def _example(name: str, point: str, own: Changes, shared: Changes | None = None) -> Example:
    return Example(name, point, {**ModesSettings.changes(**own), **(shared or {})}, RUNNING_EXAMPLE)


EXAMPLES = (
    _example("Batch: a factor for each mode", "Steep modes vanish; the flattest stays.", _BATCH),
    _example(
        "Batch, with λ = 0.1",
        "Weight decay adds λ to every eigenvalue, which matters most to the smallest.",
        _BATCH | {"weight_decay": True},
    ),
    _example(
        "Batch: past the limit",
        "Only the steepest mode grows, and that is enough.",
        _BATCH | {"eta": 0.045, "epochs": 100},
    ),
    _example("3000 epochs", "The curve is nearly right, and the weights far off.", _ONE_POINT),
    _example(
        "3000 epochs, with λ = 0.1",
        "With the valley lifted, the same run arrives.",
        _ONE_POINT | {"weight_decay": True},
    ),
    _example(
        "Narrow bumps: s = 0.1",
        "Their sum is far from flat, so no direction is hidden.",
        _ONE_POINT,
        {"basis.width": 0.1},
    ),
    _example(
        "Wide bumps: s = 0.5",
        "They cancel almost exactly, and waiting is hopeless.",
        _ONE_POINT,
        {"basis.width": 0.5},
    ),
    _example("Standardised: η = 0.5", "The old step is now too long.", _ONE_POINT, _STANDARDISED),
    _example(
        "Standardised: η = 0.1",
        "The same fit, another spectrum, and a run that ends much nearer.",
        _ONE_POINT | {"eta": 0.1},
        _STANDARDISED,
    ),
    Example("Standardise these columns", "Rings mark the spectrum as it was.", _STANDARDISED),
    Example(
        "Add weight decay", "The flat end of the spectrum rises.", {"sgd.modes.weight_decay": True}
    ),
)
