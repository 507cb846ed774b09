"""What a picture shows, and how it is framed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from PySide6.QtCore import QSize

from ...experiment.axis import Axis
from ...experiment.refusal import Refusal
from ...plots.plot import HOME
from ...tabs.model import Outcome
from ...tabs.stage import Stage
from ...theme import Theme
from ..offscreen import NATURAL_SIZE, OffscreenStage
from .threads import on_gui, send_to_gui

SHORTEST_SIDE, LONGEST_SIDE, MOST_PIXELS, MOST_OBLONG = 16, 16_384, 100_000_000, 20

Pixels = tuple[int, int]
# A plot's axes, and the part of them that is in view.
Zoom = tuple[tuple[Axis, Axis], list[list[float]]]


def check_pixels(pixels: Pixels, most: int = MOST_PIXELS) -> None:
    (width, height), (short, long) = pixels, sorted(pixels)
    if short < SHORTEST_SIDE or long > LONGEST_SIDE:
        limit = f"each side needs {SHORTEST_SIDE} to {LONGEST_SIDE:,}"
    elif short * long > most:
        limit = f"the limit for this format is {most:,} in all"
    elif long > MOST_OBLONG * short:
        limit = f"one side may be at most {MOST_OBLONG} times the other"
    else:
        return
    raise Refusal(f"A picture cannot have {width}x{height} pixels: {limit}.")


@dataclass(frozen=True)
class Figure:
    view_id: str
    outcome: Outcome
    pixels: Pixels
    theme: Theme = field(default_factory=Theme)
    # Only this plot, without the formulas and readouts.
    plot: str | None = None
    # The size at which it is laid out, before it is enlarged to `pixels`.
    natural: Pixels = (NATURAL_SIZE.width(), NATURAL_SIZE.height())
    zooms: Mapping[str, Zoom] = field(default_factory=dict)
    withheld: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_pixels(self.pixels)

    @classmethod
    def on_screen(cls, stage: Stage, plot: str | None = None) -> Figure:
        """What the stage shows now, at twice its size."""
        if stage.outcome is None or stage.outcome.problem:
            raise Refusal("This view has no result to export.")
        canvas = stage.canvas
        width, height = canvas.width(), canvas.height() + stage.footer.height()
        if plot is not None:
            size, gap = canvas.plots[plot].size(), stage.theme.px(14)
            width, height = round(size.width() + 2 * gap), round(size.height() + gap / 3)
        zooms = {
            name: (each.requested, each.box.viewRange())
            for name, each in canvas.plots.items()
            if each.box.viewRange() != HOME
        }
        pixels, natural = (2 * width, 2 * height), (width, height)
        return cls(
            stage.model.id, stage.outcome, pixels, stage.theme, plot, natural, zooms, stage.withheld
        )

    def file_name(self, suffix: str) -> str:
        return ".".join(filter(None, (self.view_id, self.plot, suffix)))

    @contextmanager
    def staged(self) -> Iterator[OffscreenStage]:
        """A stage of its own, so that the screen is left alone. Touch it only within `on_gui`."""
        made: list[OffscreenStage] = []

        def build() -> OffscreenStage:
            stage = OffscreenStage(
                self.view_id,
                QSize(*self.pixels),
                self.theme.dark,
                scale=self.theme.scale,
                natural=QSize(*self.natural),
                plot=self.plot,
            )
            made.append(stage)
            stage.withheld = self.withheld
            stage.show_or_refuse(self.outcome)
            for name, (axes, (x, y)) in self.zooms.items():
                stage.canvas.plots[name].requested = axes
                stage.canvas.plots[name].box.setRange(xRange=x, yRange=y, padding=0)
            stage.show_or_refuse(self.outcome)  # a view may place things by its final axes
            return stage

        def dispose() -> None:
            for stage in made:
                stage.dispose()

        try:
            yield on_gui(build)
        finally:
            send_to_gui(dispose)
