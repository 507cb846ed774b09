"""The checks of the shipped exercises, by name."""

from collections.abc import Callable

from ...experiment.experiment import Experiment
from ..answers import Verdict

CHECKS: dict[str, Callable[[Experiment, str], Verdict]] = {}
