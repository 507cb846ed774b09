from collections.abc import Callable
from typing import Annotated, Any

from core.densities import MAX_LOG_SD
from core.losses import MAX_Q, MIN_Q

from ....experiment.experiment import Experiment
from ....experiment.refusal import MAX_MAGNITUDE
from ....experiment.settings import Choice, Coordinate, Number, Span, ViewSettings

DENSITIES = {"lognormal": "Log-normal", "mixture": "Two Gaussians", "model": "Model at x₀"}
LOSSES = {"minkowski": "Minkowski", "log": "Log error", "window": "Window", "pinball": "Pinball"}
FARTHEST, NARROWEST, WIDEST = 100.0, 0.02, 10.0  # for the mixture's two bells
_SPANS = {"lognormal": (0.0, 4.0), "mixture": (-2.5, 3.5)}


def _density(experiment: Experiment) -> str:
    """Read from the raw choices, because the other defaults depend on it."""
    chosen: str = DecisionSettings.chosen(experiment, "density")
    return chosen or ("model" if experiment.frame.mapped else "lognormal")


def prediction_span(experiment: Experiment) -> Span:
    return _SPANS.get(_density(experiment), experiment.t_span)


def _unit(experiment: Experiment) -> float:
    return 1.0 if _density(experiment) in _SPANS else experiment.t_spread


def _with_density(name: str) -> Callable[[Experiment], bool]:
    return lambda experiment: _density(experiment) == name


def _with_loss(name: str) -> Callable[[Experiment], bool]:
    return lambda experiment: DecisionSettings.chosen(experiment, "loss") == name


def _of_bell(label: str, symbol: str, low: float, high: float, span: Span) -> Number:
    return Number(
        label=label,
        symbol=symbol,
        help="Or drag the top of the bell.",
        low=low,
        high=high,
        span=span,
        when=_with_density("mixture"),
    )


class DecisionSettings(ViewSettings):
    view_id = "loss.decision"

    density: Annotated[
        str, Choice(label="Density", help="What is believed about the target.", options=DENSITIES)
    ] = ""  # until one is chosen, the data decide
    loss: Annotated[str, Choice(label="Loss", help="What a mistake costs.", options=LOSSES)] = (
        "minkowski"
    )
    q: Annotated[
        float,
        Number(
            label="Power",
            symbol="q",
            help="The larger q, the more a big mistake outweighs many small ones.",
            low=MIN_Q,
            high=MAX_Q,
            marks={"median": 1, "mean": 2},
            when=_with_loss("minkowski"),
        ),
    ] = 2.0
    epsilon: Annotated[
        float,
        Number(
            label="Tolerance",
            symbol="ε",
            help="A miss by more than ε costs 1, and any other costs nothing.",
            low=1e-3 / MAX_MAGNITUDE,
            high=2 * MAX_MAGNITUDE,
            span=lambda e: (0.005 * _unit(e), 2 * _unit(e)),
            log=True,
            when=_with_loss("window"),
        ),
    ] = 0.2
    alpha: Annotated[
        float,
        Number(
            label="Quantile",
            symbol="α",
            help="Guessing too low costs α for each unit, and too high 1 − α.",
            low=0.001,
            high=0.999,
            span=(0.01, 0.99),
            marks={"median": 0.5},
            when=_with_loss("pinball"),
        ),
    ] = 0.9
    prediction: Annotated[
        float,
        Number(
            label="Prediction",
            symbol="f",
            help="The one number that you commit to. Or drag it in a plot.",
            low=-2 * MAX_MAGNITUDE,
            high=2 * MAX_MAGNITUDE,
            span=prediction_span,
        ),
    ] = 1.5
    skew: Annotated[
        float,
        Number(
            label="Skew",
            symbol="s",
            help="The standard deviation of ln t. The larger, the longer the tail.",
            low=0.02,
            high=MAX_LOG_SD,
            span=(0.1, 1.2),
            when=_with_density("lognormal"),
        ),
    ] = 0.6
    share: Annotated[
        float,
        Number(
            label="First bell's share",
            help="The probability that t comes from the first Gaussian.",
            low=0.01,
            high=0.99,
            marks={"equal": 0.5},
            when=_with_density("mixture"),
        ),
    ] = 0.5
    mean1: Annotated[float, _of_bell("First mean", "μ₁", -FARTHEST, FARTHEST, (-2, 3))] = -1.0
    sd1: Annotated[float, _of_bell("First width", "σ₁", NARROWEST, WIDEST, (0.1, 1))] = 0.3
    mean2: Annotated[float, _of_bell("Second mean", "μ₂", -FARTHEST, FARTHEST, (-2, 3))] = 1.5
    sd2: Annotated[float, _of_bell("Second width", "σ₂", NARROWEST, WIDEST, (0.1, 1))] = 0.5
    probe: Coordinate = 0.0

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        low, high = experiment.x_span
        suited = {"density": _density(experiment), "probe": (low + high) / 2}
        if _density(experiment) == "model":
            unit = _unit(experiment)
            suited["epsilon"] = float(f"{0.1 * unit:.1g}")
            suited["prediction"] = experiment.t_span[0] + 1.3 * unit
        return suited
