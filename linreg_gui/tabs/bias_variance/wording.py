"""What both views say about the decomposition."""

from typing import Annotated

from ...experiment.experiment import Experiment
from ...experiment.result import Role
from ...experiment.settings import Number
from ..belief_wording import in_notation

BIAS_COLOUR, VARIANCE_COLOUR = 5, Role.FIT

Sets = Annotated[
    int,
    Number(
        label="Data sets",
        symbol="L",
        help="How many are drawn and fitted. More give steadier averages.",
        low=1,
        high=1000,
        span=(1, 300),
        log=True,
    ),
]


def term_formulas(experiment: Experiment) -> tuple[str, ...]:
    """Angle brackets average over the test inputs."""
    noise = in_notation(experiment, r"\beta^{-1}", r"\sigma^2")
    return (
        r"\mathrm{bias}^2=\langle(\bar{y}-h)^2\rangle",
        r"\mathrm{variance}=\frac{1}{L}\sum_l\langle(y_l-\bar{y})^2\rangle",
        rf"\mathrm{{noise}}=\langle {noise}\rangle",
    )
