"""The experiment: the data, the model and each view's settings, frozen."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, InstanceOf, model_validator

from .frame import Frame
from .generator import Generator
from .points import Points
from .refusal import Refusal
from .settings import Coordinate, Settings, Span, ViewSettings
from .shared_settings import Basis, Columns, Penalty, Prior

MAX_KEPT = 4

KeptCurve = tuple[tuple[Coordinate, Coordinate], ...]


class Experiment(Settings):
    points: InstanceOf[Points]
    frame: Frame
    generator: Generator | None = None
    columns: Columns = Columns()
    basis: Basis = Basis()
    penalty: Penalty = Penalty()
    prior: Prior = Prior()
    # Earlier fits, left on the data plot to compare with.
    kept: Annotated[tuple[KeptCurve, ...], Field(max_length=MAX_KEPT)] = ()
    notation: Literal["variance", "precision"] = "variance"
    # By view id, the settings that were set. The others follow their defaults.
    views: dict[str, dict[str, Any]] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        inputs, targets = len(self.points.input_names), len(self.points.target_names)
        if (len(self.frame.inputs), len(self.frame.targets)) != (inputs, targets):
            raise Refusal("frame: needs one range for each column of the data")
        if max(self.columns.input, *self.columns.off, 0) >= inputs:
            raise Refusal(f"columns: the data have {inputs} inputs, counted from 0")
        if self.columns.target >= targets:
            raise Refusal(f"columns.target: the data have {targets} targets, counted from 0")
        if self.basis.centres is not None and len(self.basis.centres) != self.basis.size:
            raise Refusal("basis.centres: needs one centre for each basis function")
        if self.generator and (inputs, targets) != (1, 1):
            raise Refusal("generator: draws one input and one target, but the data have more")
        return self

    def settings[S: ViewSettings](self, declared: type[S]) -> S:
        chosen = self.views.get(declared.view_id, {})
        return declared.model_validate(declared.suited_to(self) | chosen)

    @property
    def x_span(self) -> Span:
        return self.frame.inputs[self.columns.input]

    @property
    def t_span(self) -> Span:
        return self.frame.targets[self.columns.target]

    @property
    def t_spread(self) -> float:
        """Half the range of the targets: the unit for anything measured like t."""
        return (self.t_span[1] - self.t_span[0]) / 2
