"""The drawing half of a view."""

from typing import Generic, TypeVar

from ..experiment.result import Result
from ..experiment.settings import ViewSettings
from ..plots.canvas import Canvas

S = TypeVar("S", bound=ViewSettings)
R = TypeVar("R", bound=Result)


class View(Generic[S, R]):
    """Makes its plots once, then draws each result. It computes nothing."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.build(canvas)

    def build(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw(self, settings: S, result: R) -> None:
        raise NotImplementedError
