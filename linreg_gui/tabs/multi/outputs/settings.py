from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from ....experiment.experiment import Experiment
from ....experiment.settings import Choice, Number, Seed, ViewSettings

MOST_CORRELATED = 0.99
STRETCHES = 0.1, 10.0


def has_several_targets(experiment: Experiment) -> bool:
    return len(experiment.points.target_names) > 1


def _generated(experiment: Experiment) -> bool:
    return not has_several_targets(experiment)


def _correlation(label: str, help: str, when: Callable[[Experiment], bool]) -> Number:
    return Number(
        label=label, symbol="ρ", help=help, low=-MOST_CORRELATED, high=MOST_CORRELATED, when=when
    )


def _noise(symbol: str) -> Number:
    help = "The standard deviation of this target's noise."
    return Number(
        label="True noise", symbol=symbol, help=help, low=0, high=1e6, span=(0, 1), when=_generated
    )


def _stretch(which: str) -> Number:
    low, high = STRETCHES
    help = "The assumed noise level, as a multiple of this target's RMS residual."
    return Number(label=f"Assumed {which}", help=help, low=low, high=high, span=(0.3, 3), log=True)


def _target(label: str) -> Choice:
    return Choice(
        label=label,
        help="All targets are fitted. These two are drawn.",
        options=lambda e: dict(enumerate(e.points.target_names)),
        when=has_several_targets,
    )


class OutputsSettings(ViewSettings):
    view_id = "multi.outputs"

    assumed_rho: Annotated[
        float,
        _correlation("Assumed", "The correlation that the likelihood assumes.", lambda e: True),
    ] = 0.0
    first_stretch: Annotated[float, _stretch("width")] = 1.0
    second_stretch: Annotated[float, _stretch("height")] = 1.0
    rho: Annotated[
        float, _correlation("True", "The correlation of the two targets' noise.", _generated)
    ] = 0.6
    first_sigma: Annotated[float, _noise("σ₁")] = 0.2
    second_sigma: Annotated[float, _noise("σ₂")] = 0.25
    seed: Seed = 7
    first: Annotated[int, Field(ge=0), _target("First")] = 0
    second: Annotated[int, Field(ge=0), _target("Second")] = 1
