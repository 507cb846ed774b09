"""The drawing half of a view."""

from ..experiment.result import Result
from ..experiment.settings import ViewSettings
from ..plots.canvas import Canvas


class View[S: ViewSettings, R: Result]:
    """Makes its plots once, then draws each result. It computes nothing."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.build(canvas)

    def build(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw(self, settings: S, result: R) -> None:
        raise NotImplementedError
