"""The tabs and their views. A view's code is imported when it is first needed."""

import keyword
from functools import cache
from importlib import import_module
from types import ModuleType

from ..experiment.changes import Changes, changed, no_views, with_view_reset
from ..experiment.experiment import Experiment
from ..experiment.imported import start_named
from ..experiment.settings import ViewSettings
from .model import Example, ViewModel

TABS = {
    "data": "Data & basis",
    "geometry": "Geometry",
    "sgd": "Gradient descent",
    "lasso": "Ridge & lasso",
    "loss": "Loss & decision",
    "bias-variance": "Bias–variance",
    "bayes": "Bayesian",
    "selection": "Model selection",
    "multi": "Many inputs & outputs",
}


def module_of(*names: str) -> ModuleType:
    parts = ".".join(names).replace("-", "_").split(".")
    return import_module(".".join([__package__, *(p + "_" * keyword.iskeyword(p) for p in parts)]))


def views_of(tab: str) -> tuple[str, ...]:
    """The ids that the tab's package lists. The tab opens on the first."""
    return tuple(f"{tab}.{view}" for view in module_of(tab).VIEWS)


def view_ids() -> list[str]:
    return [view_id for tab in TABS for view_id in views_of(tab)]


def tab_of(view_id: str) -> str:
    return view_id.partition(".")[0]


@cache
def model_of(view_id: str) -> ViewModel:
    if tab_of(view_id) not in TABS or view_id not in views_of(tab_of(view_id)):
        no_views(view_id)
    model: ViewModel = module_of(view_id, "model").MODEL
    return model


def settings_of(view_id: str) -> type[ViewSettings]:
    return model_of(view_id).settings


def edited(experiment: Experiment, changes: Changes) -> Experiment:
    return changed(experiment, changes, settings_of)


def with_example(experiment: Experiment, view_id: str, example: Example) -> Experiment:
    if example.start is not None:
        experiment = start_named(example.start).model_copy(update={"notation": experiment.notation})
    return edited(with_view_reset(experiment, view_id), example.changes)
