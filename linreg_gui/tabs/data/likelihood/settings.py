from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from ....experiment.experiment import Experiment
from ....experiment.refusal import MAX_WEIGHTS
from ....experiment.settings import Choice, Coordinate, Switch, ViewSettings
from ....experiment.shared_settings import NOISE_PRECISION

BEST = {"hidden": "Hidden", "shown": "Revealed", "used": "In use"}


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
        replace(
            NOISE_PRECISION,
            help="How noisy you take the targets to be. Or drag the line on the log likelihood.",
            when=lambda e: not LikelihoodSettings.chosen(e, "best_noise"),
        ),
    ] = 25.0

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        return {"beta": experiment.prior.beta}
