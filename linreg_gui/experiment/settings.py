"""How a setting is declared. Its control, validation, undo and saving follow from this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from .formula import parse_formula
from .refusal import MAX_MAGNITUDE, Refusal

if TYPE_CHECKING:
    from .experiment import Experiment

Span = tuple[float, float]
# A position that is dragged rather than set with a control.
Coordinate = Annotated[float, Field(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    @cache
    def control(cls, name: str) -> Control | None:
        found = (item for item in cls.model_fields[name].metadata if isinstance(item, Control))
        return next(found, None)


@dataclass(frozen=True, eq=False, kw_only=True)
class Control:
    label: str
    help: str
    symbol: str = ""
    when: Callable[[Experiment], bool] = lambda experiment: True

    def check(self, value: Any) -> Any:
        return value

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self.check, handler(kind))


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Control):
    """Any value from `low` to `high` can be typed; the slider covers `span`, if one is given.

    A logarithmic slider whose `low` is 0 has a true zero at its left end.
    """

    low: float
    high: float
    span: Span | Callable[[Experiment], Span] | None = None
    log: bool = False
    marks: Mapping[str, float] | None = None
    # The label and symbol under which a precision is shown as its inverse, if the user prefers.
    as_variance: tuple[str, str] | None = None

    def check(self, value: float) -> float:
        if not self.low <= value <= self.high:
            raise Refusal(f"must lie between {self.low:g} and {self.high:g}")
        return value

    def span_for(self, experiment: Experiment) -> Span:
        span = self.span(experiment) if callable(self.span) else self.span
        low, high = span or (self.low, self.high)
        return min(max(low, self.low), self.high), max(min(high, self.high), self.low)


@dataclass(frozen=True, eq=False, kw_only=True)
class Switch(Control):
    pass


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Control):
    """One of `options`, which maps each value to its label."""

    options: Mapping[Any, str] | Callable[[Experiment], Mapping[Any, str]]

    def check(self, value: Any) -> Any:
        if not callable(self.options) and value not in self.options:
            raise Refusal(f"must be one of {', '.join(map(str, self.options))}")
        return value

    def options_for(self, experiment: Experiment) -> Mapping[Any, str]:
        return self.options(experiment) if callable(self.options) else self.options


@dataclass(frozen=True, eq=False, kw_only=True)
class Formula(Control):
    """Arithmetic in x, typed or picked from `presets`."""

    presets: tuple[str, ...]

    def check(self, value: str) -> str:
        parse_formula(value)
        return value


class ViewSettings(Settings):
    """One view's own settings. Their paths start with the view's id: `sgd.surface.eta`."""

    view_id: ClassVar[str]

    # Names of plots, and of layers as `plot.layer`.
    hidden: tuple[str, ...] = ()

    @classmethod
    def paths(cls, *names: str) -> tuple[str, ...]:
        return tuple(f"{cls.view_id}.{name}" for name in names)

    @classmethod
    def changes(cls, **values: object) -> dict[str, object]:
        return dict(zip(cls.paths(*values), values.values(), strict=True))

    @classmethod
    def chosen(cls, experiment: Experiment, name: str) -> Any:
        """What a setting was set to, or its plain default. Cheap, for a control's `when`."""
        return experiment.views.get(cls.view_id, {}).get(name, cls.model_fields[name].default)

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        """Defaults that depend on the data. Use `experiment.frame`, which drags never move.

        This runs on the window's thread, so it must be quick and must never refuse.
        """
        return {}


class AnimatedSettings(ViewSettings):
    # The playhead; None is the end, however long the run becomes.
    step: Annotated[int, Field(ge=0)] | None = None
    speed: Annotated[float, Field(ge=1 / 16, le=16)] = 1.0

    def step_within(self, last: int) -> int:
        return last if self.step is None else min(self.step, last)


Yaw = Annotated[float, Number(label="Turn", help="Or drag the 3-D plot.", low=-180, high=180)]
Pitch = Annotated[float, Number(label="Tilt", help="Or drag the 3-D plot.", low=-89, high=89)]
Seed = Annotated[
    int,
    Number(
        label="Seed",
        help="The same seed always gives the same random numbers.",
        low=0,
        high=2**32 - 1,
        span=(0, 99),
    ),
]
