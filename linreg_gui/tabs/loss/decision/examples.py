from ...model import Example
from .settings import DecisionSettings


def _example(name: str, point: str, density: str = "lognormal", **settings: object) -> Example:
    return Example(name, point, DecisionSettings.changes(density=density, **settings))


EXAMPLES = (
    _example("Squared: the mean", "The expected loss is (f − mean)² plus the variance."),
    _example("Absolute: the median", "Half the probability lies on each side.", q=1),
    _example("q → 0 misses the mode", "Numbers lists the best f as q falls.", q=0.01),
    _example("Log error", "The limit that small powers really tend to.", loss="log"),
    _example("Window: the mode", "Narrow it, and the best f climbs to the peak.", loss="window"),
    _example("Pinball: a quantile", "Guessing low costs nine times as much.", loss="pinball"),
    _example("Two peaks, q = 2", "The mean lies where t hardly ever does.", density="mixture"),
    _example("Two peaks, q = 1", "The valley's floor is all but flat.", density="mixture", q=1),
    _example("Two peaks, q = 0.5", "Each peak has its own minimum.", density="mixture", q=0.5),
    _example("Your model's prediction", "A Gaussian gives one answer for all q.", density="model"),
)
