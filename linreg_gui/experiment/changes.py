"""The one way in which an experiment changes: values are set by dotted path."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Protocol

import numpy as np
from pydantic import ValidationError

from .experiment import Experiment
from .frame import Frame, span_of
from .generator import Generator, truth_over_range
from .points import Points
from .refusal import Refusal
from .settings import Settings, ViewSettings
from .shared_settings import Basis, Columns, Penalty, Prior

# Each value is the new one, or a function of the old one.
Changes = Mapping[str, Any]
# Gives the settings of the view with this id, or refuses.
Declarations = Callable[[str], type[ViewSettings]]

SECTIONS: dict[str, type[Settings]] = {
    "generator": Generator,
    "columns": Columns,
    "basis": Basis,
    "penalty": Penalty,
    "prior": Prior,
}


class Editor(Protocol):
    """What controls and plots report to. All edits within a gesture make one undo step."""

    def begin_gesture(self) -> None: ...

    def end_gesture(self) -> None: ...

    def edit(self, changes: Changes, undoable: bool = True) -> str | None:
        """Returns the reason if the changes were refused."""


def shared_paths(*sections: str) -> list[str]:
    """The settings of these sections that have a control."""
    return [
        f"{section}.{name}"
        for section in sections
        for name in SECTIONS[section].model_fields
        if SECTIONS[section].control(name)
    ]


def has_control(path: str, experiment: Experiment, views: Declarations) -> bool:
    """Whether the setting has a control that makes sense for this experiment."""
    owner, name = declaration_of(path, views)
    control = owner.control(name)
    drawn = experiment.generator is not None or owner is not Generator
    return control is not None and drawn and control.when(experiment)


def no_views(view_id: str) -> type[ViewSettings]:
    raise Refusal(f"There is no view called “{view_id}”.")


@cache
def declaration_of(path: str, views: Declarations) -> tuple[type[Settings], str]:
    """The class that declares a path, and the field's name in it."""
    owner, _, name = path.rpartition(".")
    declared = views(owner) if "." in owner else SECTIONS.get(owner) if owner else Experiment
    if declared is None or name not in declared.model_fields:
        known = f" {owner} has {', '.join(declared.model_fields)}." if owner and declared else ""
        raise Refusal(f"There is no setting called “{path}”.{known}")
    return declared, name


def holder_of(experiment: Experiment, owner: str, views: Declarations) -> Settings:
    if "." in owner:
        return experiment.settings(views(owner))
    # Setting the generator of a table's experiment goes back to generated data.
    return (getattr(experiment, owner) or Generator()) if owner else experiment


def value_at(experiment: Experiment, path: str, views: Declarations = no_views) -> Any:
    owner, _, name = path.rpartition(".")
    return getattr(holder_of(experiment, owner, views), name)


def explained(error: ValidationError, owner: str = "") -> Refusal:
    """The first fault that pydantic found, as one line that names the field."""
    fault = error.errors(include_url=False)[0]
    path = ".".join(str(part) for part in (owner, *fault["loc"]) if part != "")
    message = fault["msg"].removeprefix("Value error, ")
    return Refusal(f"{path}: {message}" if fault["loc"] else message)


def generated(generator: Generator) -> Experiment:
    """A new experiment on the generator's points."""
    x, t = generator.draw(np.random.default_rng(generator.seed), 1, generator.count)
    frame = Frame(
        inputs=((generator.low, generator.high),),
        targets=(span_of(np.append(t, truth_over_range(generator))),),
        count=max(generator.count, 1),
        mapped=False,
    )
    return Experiment(points=Points.of(x, t), frame=frame, generator=generator)


def changed(experiment: Experiment, changes: Changes, views: Declarations = no_views) -> Experiment:
    """The experiment with `changes` made and checked. Raises `Refusal` if one is not valid."""
    by_owner: dict[str, dict[str, Any]] = defaultdict(dict)
    for path, value in changes.items():
        declaration_of(path, views)
        owner, _, name = path.rpartition(".")
        by_owner[owner][name] = (
            value(value_at(experiment, path, views)) if callable(value) else value
        )
    # New data come first, because they decide what the other settings may be.
    for owner in sorted(by_owner, key=lambda owner: (owner != "generator", "." in owner)):
        try:
            experiment = _with(experiment, owner, by_owner[owner], views)
        except ValidationError as error:
            raise explained(error, owner) from None
    return experiment


def _with(
    experiment: Experiment, owner: str, values: dict[str, Any], views: Declarations
) -> Experiment:
    holder = holder_of(experiment, owner, views)
    if isinstance(holder, Basis) and values.get("size", holder.size) != holder.size:
        values = {"centres": None} | values
    new = type(holder).model_validate(dict(holder) | values)
    parts: dict[str, Any] = {owner: new}
    if isinstance(new, Experiment):
        return new
    if isinstance(new, ViewSettings):
        chosen = experiment.views.get(owner, {}) | new.model_dump(mode="json", include=set(values))
        parts = {"views": experiment.views | {owner: chosen}}
    elif isinstance(new, Generator):
        drawn = generated(new)
        if experiment.generator is None:  # settings that suited the table would not suit these
            return drawn.model_copy(update={"notation": experiment.notation})
        parts |= {"points": drawn.points, "frame": drawn.frame}
    elif isinstance(new, Columns) and new != holder:
        parts |= {"kept": ()}  # they were curves of other columns
    return Experiment.model_validate(dict(experiment) | parts)


def with_view_reset(experiment: Experiment, view_id: str) -> Experiment:
    views = {key: chosen for key, chosen in experiment.views.items() if key != view_id}
    return experiment.model_copy(update={"views": views})
