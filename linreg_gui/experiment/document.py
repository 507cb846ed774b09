"""What is saved, and what undo restores: the current experiment, and a list of scenes."""

from typing import Annotated

from pydantic import Field

from .experiment import Experiment
from .settings import Settings

MAX_SCENES = 500

# Plain text, in which $…$ is typeset.
Text = Annotated[str, Field(max_length=10_000)]


class Sweep(Settings):
    """Moves one number along its slider."""

    path: str
    start: float
    end: float


class Question(Settings):
    task: Text
    hints: tuple[Text, ...] = ()
    solution: Text = ""
    # Names how the answer is judged; empty for free text. A file holds no code.
    check: str = ""
    # The student's own: what they wrote, and their experiment when they wrote it.
    answer: Text = ""
    work: Experiment | None = None


class Scene(Settings):
    title: Text
    view: str
    experiment: Experiment
    caption: Text = ""
    notes: Text = ""
    # The settings whose controls the audience sees.
    controls: tuple[str, ...] = ()
    # Plots, `plot.layer`s or "readouts" that stay hidden until the next click.
    reveal: tuple[str, ...] = ()
    # Whether the next click plays the view's animation.
    play: bool = False
    sweep: Sweep | None = None
    question: Question | None = None


class Document(Settings):
    title: Text = ""
    experiment: Experiment
    scenes: Annotated[tuple[Scene, ...], Field(max_length=MAX_SCENES)] = ()
