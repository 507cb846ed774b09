"""Settings that both Bayesian views have."""

from typing import Annotated

from ...experiment.settings import Number

Samples = Annotated[
    int,
    Number(
        label="Samples",
        help="How many sets of weights are drawn from the posterior.",
        low=0,
        high=200,
        span=(0, 40),
    ),
]
