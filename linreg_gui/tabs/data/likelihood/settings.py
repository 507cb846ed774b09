from typing import Annotated, Any

from pydantic import Field

from ....experiment.experiment import Experiment
from ....experiment.refusal import MAX_WEIGHTS
from ....experiment.settings import Choice, Coordinate, Number, Span, Switch, ViewSettings
from ....experiment.shared_settings import HUGE, TINY

BEST = {"hidden": "Hidden", "shown": "Revealed", "used": "In use"}


def _precision_span(experiment: Experiment) -> Span:
    unit = experiment.t_spread**-2
    return 0.2 * unit, 1e4 * unit


class LikelihoodSettings(ViewSettings):
    view_id = "data.likelihood"

    # Set by hand. Unless there is one for each basis function, the curve starts flat.
    weights: Annotated[tuple[Coordinate, ...], Field(max_length=MAX_WEIGHTS)] = ()
    best: Annotated[
        str,
        Choice(
            label="Best fit",
            help="Reveal the least-squares fit beside yours, or use its weights.",
            options=BEST,
        ),
    ] = "hidden"
    best_noise: Annotated[
        bool,
        Switch(
            label="Use the likeliest noise",
            help="Keeps the noise level at the peak of the log likelihood.",
        ),
    ] = True
    beta: Annotated[
        float,
        Number(
            label="Noise precision",
            symbol="β",
            as_variance=("Noise variance", "σ²"),
            help="How noisy you take the targets to be. Or drag the line on the log likelihood.",
            low=TINY,
            high=HUGE,
            span=_precision_span,
            log=True,
            when=lambda e: not e.settings(LikelihoodSettings).best_noise,
        ),
    ] = 25.0

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        return {"beta": experiment.prior.beta}
