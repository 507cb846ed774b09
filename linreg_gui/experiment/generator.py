"""Generated data: a true function, a way to place inputs, and a kind of noise."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Self

import numpy as np
import scipy
from pydantic import model_validator

from core.arrays import Array
lazy from core.mixture import Mixture  # not needed to start the window

from .formula import parse_formula
from .refusal import MAX_ROWS, Refusal
from .settings import Choice, Formula, Number, Seed, Settings
from .source import Shape, Source

if TYPE_CHECKING:
    from .experiment import Experiment

FUNCTIONS = (
    "sin(3x) + x^2/2",
    "sin(2pi x)",
    "-0.3 + 0.5x",
    "x^3 - x/2",
    "abs(x)",
    "sign(x)",
    "1/(1 + 25x^2)",
    "exp(x)",
)
PLACEMENTS = {"uniform": "Uniform", "even": "Evenly spaced", "gap": "With a gap"}
NOISES = {
    "gaussian": "Gaussian",
    "laplace": "Laplace",
    "skewed": "Skewed",
    "outliers": "With outliers",
    "varying": "Typed σ(x)",
}
GAP = 0.4  # of the range, in its middle
SKEW = 0.6  # skewed noise is σ(exp(0.6z) − 1)
OUTLIER_SHARE, OUTLIER_SIZE = 0.1, 8.0
LARGEST_INPUT = 1e12


def _varying(wanted: bool) -> Callable[[Experiment], bool]:
    return lambda e: e.generator is not None and (e.generator.noise == "varying") == wanted


def _end(label: str, span: tuple[float, float]) -> Number:
    help = "Inputs are drawn from this range."
    return Number(label=label, help=help, low=-LARGEST_INPUT, high=LARGEST_INPUT, span=span)


class Generator(Settings, Source):
    function: Annotated[
        str, Formula(label="True function", help="Pick one, or type your own.", presets=FUNCTIONS)
    ] = FUNCTIONS[0]
    count: Annotated[
        int,
        Number(
            label="Points",
            symbol="N",
            help="How many points are drawn.",
            low=0,
            high=MAX_ROWS,
            span=(1, 2000),
            log=True,
        ),
    ] = 30
    noise: Annotated[
        str, Choice(label="Noise", help="How targets scatter around the function.", options=NOISES)
    ] = "gaussian"
    sigma: Annotated[
        float,
        Number(
            label="Noise level",
            symbol="σ",
            help="Scales the noise; the random draws stay the same.",
            low=0,
            high=1e12,
            span=(0, 1),
            when=_varying(False),
        ),
    ] = 0.2
    sigma_formula: Annotated[
        str,
        Formula(
            label="Noise level",
            symbol="σ(x)",
            help="The standard deviation of the noise at each x.",
            presets=("0.05 + 0.3abs(x)", "0.1exp(x)"),
            when=_varying(True),
        ),
    ] = "0.05 + 0.3abs(x)"
    placement: Annotated[
        str, Choice(label="Inputs", help="Where along x the points fall.", options=PLACEMENTS)
    ] = "uniform"
    low: Annotated[float, _end("x from", (-5, 0))] = -1.0
    high: Annotated[float, _end("x to", (0.1, 5))] = 1.0
    seed: Seed = 4

    @model_validator(mode="after")
    def _usable_over_its_range(self) -> Self:
        if not self.high - self.low > 1e-9 * max(abs(self.low), abs(self.high), 1e-3):
            raise Refusal("The range of x must end clearly above where it starts.")
        truth_over_range(self)
        return self

    def draw_inputs(self, rng: np.random.Generator, count: int) -> Array:
        x = rng.uniform(self.low, self.high, count)  # always drawn, so that the noise stays put
        if self.placement == "even":
            return np.linspace(self.low, self.high, count)
        if self.placement == "gap":
            nearer_end = np.where(x < (self.low + self.high) / 2, self.low, self.high)
            return x + GAP * (nearer_end - x)
        return x

    def draw_shocks(self, rng: np.random.Generator, shape: Shape) -> Array:
        if self.noise == "laplace":
            return rng.laplace(0, math.sqrt(0.5), shape)
        z = rng.standard_normal(shape)
        if self.noise == "skewed":
            return np.expm1(SKEW * z)
        if self.noise == "outliers":
            return z * np.where(rng.random(shape) < OUTLIER_SHARE, OUTLIER_SIZE, 1)
        return z

    def noise_level(self, x: Array) -> Array:
        """σ(x)"""
        if self.noise != "varying":
            return np.full(x.shape, self.sigma)
        level = parse_formula(self.sigma_formula)(x)
        if (level < 0).any():
            raise Refusal(f"σ(x) is negative at x = {x[level < 0][0]:.4g}.")
        return level

    def targets(self, x: Array, shocks: Array) -> Array:
        return parse_formula(self.function)(x) + self.noise_level(x) * shocks

    def truth(self, x: Array) -> Array:
        mean_shock = math.expm1(SKEW**2 / 2) if self.noise == "skewed" else 0.0
        return self.targets(x, np.array(mean_shock))

    def variance(self, x: Array) -> Array:
        of_shock = {
            "skewed": math.expm1(SKEW**2) * math.exp(SKEW**2),
            "outliers": 1 + OUTLIER_SHARE * (OUTLIER_SIZE**2 - 1),
        }
        return self.noise_level(x) ** 2 * of_shock.get(self.noise, 1.0)

    def quantile(self, x: Array, share: float) -> Array:
        """The target below which `share` of the targets at x fall."""
        shock = float(scipy.special.ndtri(share))
        if self.noise == "skewed":
            shock = math.expm1(SKEW * shock)
        elif self.noise == "laplace":
            shock = math.copysign(math.log(2 * min(share, 1 - share)), shock) * math.sqrt(0.5)
        elif self.noise == "outliers":
            mixture = Mixture((1 - OUTLIER_SHARE, OUTLIER_SHARE), (0, 0), (1, OUTLIER_SIZE))
            shock = mixture.quantile(share)
        return self.targets(x, np.array(shock))


@lru_cache(maxsize=2)  # pydantic checks the generator again whenever the experiment changes
def truth_over_range(generator: Generator) -> Array:
    return generator.truth(np.linspace(generator.low, generator.high, 401))
