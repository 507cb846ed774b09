from typing import Annotated, Any

from ....experiment.experiment import Experiment
from ....experiment.settings import AnimatedSettings, Choice, Number, Switch
from ....experiment.shared_settings import HUGE, TINY
from .race import SOLVERS

MEASURES = {"excess": "E above least", "distance": "Distance to w*", "violation": "Violation"}


def _usual_tolerance(experiment: Experiment) -> float:
    """Weights are measured like t, and cannot settle more finely than its offset is rounded."""
    if not experiment.frame.mapped:
        return 1e-10
    largest = max(map(abs, experiment.t_span))
    return float(f"{max(1e-10 * experiment.t_spread, 1e-14 * largest):.0e}")


class SolversSettings(AnimatedSettings):
    view_id = "lasso.solvers"

    solver: Annotated[
        str, Choice(label="Follow", help="The solver that the bars show.", options=SOLVERS)
    ] = "ista"
    measure: Annotated[
        str, Choice(label="Race by", help="How progress is measured.", options=MEASURES)
    ] = "excess"
    tolerance: Annotated[
        float,
        Number(
            label="Tolerance",
            help="A solver stops once no weight moves this far in a step.",
            low=TINY,
            high=HUGE,
            span=lambda e: (_usual_tolerance(e) / 100, _usual_tolerance(e) * 1e9),
            log=True,
        ),
    ] = 1e-10
    max_steps: Annotated[
        int,
        Number(
            label="Most steps",
            help="A solver gives up after this many. Coordinate descent counts whole sweeps.",
            low=1,
            high=200_000,
            log=True,
        ),
    ] = 50_000
    tabulate: Annotated[
        bool,
        Switch(label="List ISTA's steps by λ", help="Adds five more runs to the Numbers drawer."),
    ] = False

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        return {"tolerance": _usual_tolerance(experiment)}
