"""A document as plain values and back. The classes' own fields decide what is written."""

import json
from collections.abc import Callable, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel, Field

from core.progress import checkpoint

from .changes import Declarations, changed, declaration_of
from .document import Scene
from .experiment import Experiment
from .faults import within
from .imported import RUNNING_EXAMPLE, start_named
from .points import Points
from .refusal import MAX_ROWS, Refusal
from .settings import Number, Settings
from .stored_table import Heading

# A few words can ask for a million points, so all the recipes of a file share one allowance.
MOST_DRAWN = 2 * MAX_ROWS


def plain(value: Any, name_of: Callable[[Points], str]) -> Any:
    """`value` as JSON holds it, with a name in place of each table."""
    if isinstance(value, Points):
        return name_of(value)
    if isinstance(value, BaseModel | Mapping):
        return {key: plain(item, name_of) for key, item in dict(value).items()}
    if isinstance(value, tuple | list):
        return [plain(item, name_of) for item in value]
    return value


class Recipe(Settings):
    start: str = RUNNING_EXAMPLE
    set: dict[str, Any] = Field(default_factory=dict)


class Builder:
    def __init__(self, tables: Mapping[str, Points], views: Declarations) -> None:
        self._tables, self._views = tables, views
        self._drawn: dict[str, Experiment] = {}

    def built(self, kind: Any, value: Any) -> Any:
        """Makes the parts of `value` that pydantic cannot, and leaves the rest for it to judge."""
        origin, parts = get_origin(kind), [p for p in get_args(kind) if p not in (NoneType, ...)]
        if origin is Annotated or (origin in (Union, UnionType) and len(parts) == 1):
            return value if value is None else self.built(parts[0], value)
        if isinstance(value, list):
            if kind is str and all(isinstance(item, str) for item in value):
                return " ".join(value)
            if origin in (tuple, list) and len(parts) == 1:
                return [self._at(index, parts[0], item) for index, item in enumerate(value)]
        if isinstance(value, dict):
            if origin in (dict, Mapping):
                return {key: self._at(key, parts[1], item) for key, item in value.items()}
            if kind is Experiment:
                return self._experiment(value)
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                return self._model(kind, value)
        return value

    def _at(self, place: object, kind: Any, value: Any) -> Any:
        with within(place):
            return self.built(kind, value)

    def _model(self, kind: type[BaseModel], values: dict[str, Any]) -> BaseModel:
        kinds = {name: field.annotation for name, field in kind.model_fields.items()}
        model = kind.model_validate({k: self._at(k, kinds.get(k), v) for k, v in values.items()})
        if isinstance(model, Scene):
            self._check_scene(model)
        return model

    def _experiment(self, values: dict[str, Any]) -> Experiment:
        checkpoint()
        if "points" in values or "frame" in values:
            name = values.get("points")
            if not isinstance(name, str) or name not in self._tables:
                with within("points"):
                    raise Refusal("must be the id of one of the file's tables")
            experiment = Experiment.model_validate(values | {"points": self._tables[name]})
        else:
            experiment = self._followed(Recipe.model_validate(values))
        for view_id in experiment.views:
            with within("views", view_id):
                experiment.settings(self._views(view_id))
        return experiment

    def _followed(self, recipe: Recipe) -> Experiment:
        with within("start"):
            experiment = start_named(recipe.start)
        changes = dict(recipe.set)
        drawing = {path: changes.pop(path) for path in recipe.set if path.startswith("generator.")}
        with within("set"):
            if drawing:
                key = json.dumps([recipe.start, drawing], sort_keys=True, default=repr)
                if key not in self._drawn:
                    self._drawn[key] = changed(experiment, drawing, self._views)
                if sum(len(each.points) for each in self._drawn.values()) > MOST_DRAWN:
                    raise Refusal(f"the recipes of one file may draw {MOST_DRAWN:,} points in all")
                experiment = self._drawn[key]
            if "points" in changes:
                with within("points"):
                    changes["points"] = Heading.of(experiment.points).over(changes["points"])
            return changed(experiment, changes, self._views)

    def _check_scene(self, scene: Scene) -> None:
        with within("view"):
            self._views(scene.view)
        for index, path in enumerate(scene.controls):
            with within("controls", index):
                owner, name = declaration_of(path, self._views)
                if owner.control(name) is None:
                    raise Refusal(f"“{path}” has no control")
        if sweep := scene.sweep:
            with within("sweep", "path"):
                owner, name = declaration_of(sweep.path, self._views)
                if not isinstance(number := owner.control(name), Number):
                    raise Refusal(f"“{sweep.path}” has no slider")
            for end, value in (("start", sweep.start), ("end", sweep.end)):
                with within("sweep", end):
                    number.check(value)
