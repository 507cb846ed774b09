"""The model's settings, which every tab shares."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from .refusal import MAX_WEIGHTS
from .settings import Choice, Coordinate, Number, Settings, Span, Switch

if TYPE_CHECKING:
    from .experiment import Experiment

BASES = {
    "polynomial": "Polynomial",
    "gaussian": "Gaussian",
    "logistic": "Logistic",
    "tanh": "Tanh",
    "fourier": "Fourier",
    "haar": "Haar wavelets",
    "spline": "Cubic B-splines",
    "columns": "Own columns",
}
PLACED_BASES = ("gaussian", "logistic", "tanh")
PENALTIES = {"none": "None", "ridge": "Ridge", "lasso": "Lasso"}
# Wide enough for the inverse square of any number that a table may hold.
TINY, HUGE = 1e-210, 1e210

_Index = Annotated[int, Field(ge=0)]


def _width_span(experiment: Experiment) -> Span:
    low, high = (-1.0, 1.0) if experiment.frame.mapped else experiment.x_span
    return (high - low) / 200, high - low


def lambda_span(experiment: Experiment) -> Span:
    """Covers ridge, whose λ ignores the units of t, and the lasso, whose λ follows them."""
    if not experiment.frame.mapped:
        return 1e-5, 30.0 * max(experiment.frame.count, 30)
    spread = experiment.t_spread
    return 1e-5 * min(spread, 1), 30.0 * experiment.frame.count * max(spread, 1)


def _precision_span(experiment: Experiment, low: float, high: float) -> Span:
    unit = experiment.t_spread**-2 if experiment.frame.mapped else 1.0
    return low * unit, high * unit


class Columns(Settings):
    """Which of the data's columns the model uses."""

    input: Annotated[
        _Index,
        Choice(
            label="Input",
            help="The column that curves are drawn against.",
            options=lambda e: dict(enumerate(e.points.input_names)),
            when=lambda e: len(e.points.input_names) > 1,
        ),
    ] = 0
    target: Annotated[
        _Index,
        Choice(
            label="Target",
            help="The column that the model predicts.",
            options=lambda e: dict(enumerate(e.points.target_names)),
            when=lambda e: len(e.points.target_names) > 1,
        ),
    ] = 0
    # Inputs left out when the basis is the table's own columns.
    off: tuple[_Index, ...] = ()


class Basis(Settings):
    kind: Annotated[
        str, Choice(label="Basis", help="The fixed functions that the weights mix.", options=BASES)
    ] = "gaussian"
    size: Annotated[
        int,
        Number(
            label="Basis functions",
            help="How many there are besides the bias. For a polynomial, its degree.",
            low=0,
            high=MAX_WEIGHTS - 1,
            span=(0, 30),
            when=lambda e: e.basis.kind != "columns",
        ),
    ] = 7
    width: Annotated[
        float,
        Number(
            label="Width",
            symbol="s",
            help="How far each basis function reaches.",
            low=1e-15,
            high=1e15,
            span=_width_span,
            log=True,
            when=lambda e: e.basis.kind in PLACED_BASES and not e.basis.tied,
        ),
    ] = 0.25
    tied: Annotated[
        bool,
        Switch(
            label="Tie width to spacing",
            help="Makes s the distance between evenly spread centres.",
            when=lambda e: e.basis.kind in PLACED_BASES,
        ),
    ] = False
    bias: Annotated[bool, Switch(label="Bias", help="Adds the constant function φ₀ = 1.")] = True
    standardised: Annotated[
        bool,
        Switch(
            label="Standardise columns",
            help="Gives every column of Φ but the bias mean 0 and variance 1.",
        ),
    ] = False
    weighted: Annotated[
        bool,
        Switch(
            label="Weight by 1/σ(x)²",
            help="Trusts each point according to its noise level.",
            when=lambda e: e.generator is not None or e.points.sigmas is not None,
        ),
    ] = False
    # Dragged centres, in the units that the basis sees. None spreads them evenly.
    centres: tuple[Coordinate, ...] | None = None


class Penalty(Settings):
    kind: Annotated[
        str, Choice(label="Penalty", help="What large weights cost the fit.", options=PENALTIES)
    ] = "none"
    lam: Annotated[
        float,
        Number(
            label="Penalty strength",
            symbol="λ",
            help="Views about λ use it even while the penalty is set to none.",
            low=0,
            high=HUGE,
            span=lambda_span,
            log=True,
        ),
    ] = 0.1
    bias: Annotated[
        bool,
        Switch(
            label="Penalise the bias",
            help="Off, the bias is free: adding a constant to t only shifts the fit.",
            when=lambda e: e.basis.bias,
        ),
    ] = True


NOISE_PRECISION = Number(
    label="Noise precision",
    symbol="β",
    as_variance=("Noise variance", "σ²"),
    help="How noisy the Bayesian model takes the targets to be: β = 1/σ².",
    low=TINY,
    high=HUGE,
    span=lambda e: _precision_span(e, 1e-1, 1e5),
    log=True,
)


class Prior(Settings):
    alpha: Annotated[
        float,
        Number(
            label="Prior precision",
            symbol="α",
            help="How firmly the weights are believed to be near 0.",
            low=TINY,
            high=HUGE,
            span=lambda e: _precision_span(e, 1e-4, 1e4),
            log=True,
        ),
    ] = 2.0
    beta: Annotated[float, NOISE_PRECISION] = 25.0
