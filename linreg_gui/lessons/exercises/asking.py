"""What the exercises' checks are made of."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any

from ...experiment.changes import Changes
from ...experiment.experiment import Experiment
from ...experiment.refusal import Refusal
from ...tabs.catalogue import edited, model_of
from ..answers import Part, Verdict, compared

RESTART = "Restart brings back the set-up."

Values = Callable[[Experiment], Sequence[float]]


@dataclass(frozen=True)
class Check:
    # Raises `Refusal` if the experiment cannot answer the question.
    judge: Callable[[Experiment, str], Verdict]
    # The numbers to type, in order. There are none if the experiment itself is judged.
    parts: tuple[Part, ...] = ()


def whole(name: str) -> Part:
    return Part(name, tolerance=0)


def asking(*asked: Part) -> Callable[[Values], Check]:
    """Makes a check from a function that computes these parts, which are lettered (a), (b), …"""
    parts = tuple(
        replace(part, name=f"({letter}) {part.name}")
        for letter, part in zip(ascii_lowercase, asked, strict=False)
    )

    def check_of(values_of: Values) -> Check:
        def judge(experiment: Experiment, answer: str) -> Verdict:
            values = values_of(experiment)
            for part, value in zip(parts, values, strict=True):
                if not math.isfinite(value):
                    raise Refusal(f"Your experiment has no value for {part.name}. {RESTART}")
            return compared(answer, values, parts)

        return Check(judge, parts)

    return check_of


def computed(view: str, experiment: Experiment, shared: Changes | None = None, **own: Any) -> Any:
    """The view's result, after changing these shared settings and these of its own."""
    changes = {f"{view}.{name}": value for name, value in own.items()} | dict(shared or {})
    outcome = model_of(view).run(edited(experiment, changes), with_tables=True)
    if outcome.problem:
        raise Refusal(outcome.problem)
    return outcome.result


def fitted(view: str, experiment: Experiment, shared: Changes | None = None, **own: Any) -> Any:
    """Likewise, for a question that means nothing without points and weights."""
    basis = edited(experiment, shared or {}).basis
    if not len(experiment.points):
        raise Refusal(f"There are no points. {RESTART}")
    if not (basis.size or basis.bias):
        raise Refusal(f"The model has no weights. {RESTART}")
    return computed(view, experiment, shared, **own)


def require_generator(experiment: Experiment) -> None:
    if experiment.generator is None:
        raise Refusal(f"This needs generated data, whose truth is known. {RESTART}")


def readout(result: Any, label: str) -> float:
    """NaN where the view has words instead of a number."""
    value = next(each.value for each in result.readouts if each.label == label)
    return math.nan if isinstance(value, str) else float(value)


def ratio(top: float, bottom: float) -> float:
    return float(top) / float(bottom) if bottom else math.nan
