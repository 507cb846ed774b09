"""The frames of an animation or of a sweep: the values that one setting takes in turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ...experiment.document import Sweep
from ...experiment.experiment import Experiment
from ...experiment.refusal import Refusal
from ...experiment.slider_scale import Timeline
from ...lessons import scenes
from ...tabs.catalogue import edited, model_of
from ...tabs.model import Outcome

FRAME_MILLISECONDS, PAUSE_MILLISECONDS = 80, 1200
SWEEP_SECONDS, MOST_FRAMES, MOST_PIXELS = 4.0, 400, 3840 * 2160


@dataclass(frozen=True)
class Film:
    path: str
    # Each value, and the milliseconds for which it is shown.
    frames: Sequence[tuple[float, int]]
    # Whether the setting counts things, so that an axis of names may have to grow with it.
    counts: bool = False
    # Whether to take the axes from the last frame, which for an animation holds all the others.
    framed_at_end: bool = False


def _positions(seconds: float) -> list[float]:
    count = min(max(round(seconds * 1000 / FRAME_MILLISECONDS), 2), MOST_FRAMES)
    return list(np.linspace(0, 1, count).tolist())


def _timed(values: Sequence[float]) -> list[tuple[float, int]]:
    """A value that repeats is drawn once, and the last one lingers before the loop starts again."""
    *frames, last = ((value, FRAME_MILLISECONDS * len(list(run))) for value, run in groupby(values))
    return [*frames, (last[0], last[1] + PAUSE_MILLISECONDS)]


def animation(view_id: str, outcome: Outcome) -> Film:
    if outcome.problem:
        raise Refusal(f"{view_id}: {outcome.problem}")
    if not model_of(view_id).step_name:
        raise Refusal(f"{view_id} has no animation. Sweep one of its settings instead.")
    if not outcome.result.last_step:
        raise Refusal(f"{view_id} has no steps to animate with these data and settings.")
    timeline = Timeline(outcome.result.last_step)
    positions = _positions(timeline.seconds / outcome.settings.speed)
    steps = [timeline.step(at) for at in positions]
    return Film(f"{view_id}.step", _timed(steps), framed_at_end=True)


def sweep_between(path: str, start: str, end: str) -> Sweep:
    try:
        return Sweep(path=path, start=float(start), end=float(end))
    except ValueError:
        raise Refusal(f"A sweep runs between two numbers, not “{start}” and “{end}”.") from None


def swept(experiment: Experiment, sweep: Sweep) -> Film:
    if not (slider := scenes.number_at(sweep.path)):
        raise Refusal(f"{sweep.path} has no slider, so it cannot be swept.")
    for value in (sweep.start, sweep.end):
        edited(experiment, {sweep.path: value})
    if sweep.start == sweep.end:
        raise Refusal("A sweep must end at another value than it starts at.")
    values = [scenes.swept(sweep, experiment, share) for share in _positions(SWEEP_SECONDS)]
    return Film(sweep.path, _timed(values), counts=slider[1])
