"""A linear model drawn as a one-layer network: x, a node for each basis function, K outputs."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from core.arrays import Array

from ..experiment.axis import Axis
from ..experiment.result import Role
from ..experiment.text import number
from .canvas import Canvas
from .labels import Labels
from .lines import THIN, Segments
from .network_parts import RADIUS, Cards, Discs, Links
from .plot import Plot

# Places across the plot, from 0 to 1.
INPUT, CARD_LEFT, CARD_RIGHT, OUTPUT = 0.06, 0.18, 0.54, 0.93
MOST_LINKS, MOST_LABELLED = 300, 16


def _stacked(count: int, widest: float) -> tuple[Array, float]:
    """The heights of nodes listed downwards, and their spacing."""
    spacing = min(1 / max(count, 1), widest)
    return 0.5 - spacing * (np.arange(count) - (count - 1) / 2), spacing


class Network(Plot):
    """Call `show_network`, then `show_pass` if there is a probe."""

    def __init__(
        self,
        canvas: Canvas,
        name: str = "network",
        title: str = "Network",
        *,
        column: int = 0,
        share: float = 1.0,
    ) -> None:
        super().__init__(canvas, name, title, column=column, share=share, axes=False)
        self.feeds = Segments(self, "feeds", Role.GUIDE, width=THIN, opacity=0.7)
        self.positive = Links(self, "positive", Role.POSITIVE, "w > 0")
        self.negative = Links(self, "negative", Role.NEGATIVE, "w < 0", hollow=True)
        self.weights = Labels(self, "weights", side="right", size=11)
        self.cards = Cards(self, "nodes", Role.GUIDE)
        self.input = Discs(self, "input", Role.INK)
        self.outputs = Discs(self, "outputs", Role.FIT)
        self.values = Labels(self, "values", side="centre")
        self._heights, self._spacing = _stacked(0, 1)

    def lay_out(self, place: QRectF, left: float) -> None:
        """The discs keep their size, so in a narrow column the rest draws in to make room."""
        disc = min(self.theme.px(RADIUS + 3) / max(place.width(), 1), 0.25)
        self.set_axes(Axis().widened(max((1 - 2 * INPUT) / (1 - 2 * disc), 1)), Axis())
        super().lay_out(place, left)

    def show_network(
        self,
        weights: Array,
        shapes: Array | None,
        names: Sequence[str],
        series: Sequence[int],
        outputs: Sequence[str] = ("y",),
    ) -> None:
        """`weights` is M × K. `shapes` has a row for each basis function, over the range of x.

        Without `shapes` the nodes are the inputs themselves. `series` gives each node's colour.
        """
        self._heights, self._spacing = heights, spacing = _stacked(len(weights), 0.17)
        self._left = left = CARD_LEFT if shapes is not None else 0.01
        ends, _ = _stacked(weights.shape[1], 0.26)
        self.cards.show_cards((left, CARD_RIGHT), heights, 0.84 * spacing, names, shapes, series)
        self.outputs.show_discs(OUTPUT, ends, outputs)
        # A constant takes nothing from x.
        fed = heights[:0] if shapes is None else heights[(shapes != 1).any(axis=1)]
        self.feeds.between(np.full(len(fed), INPUT), 0.5, left, fed)
        self.input.show_discs(INPUT, np.full(int(shapes is not None), 0.5), ["x"])
        self.values.clear()

        strongest = np.argsort(np.abs(weights), axis=None)[-MOST_LINKS:]
        nodes, targets = np.unravel_index(strongest, weights.shape)
        shown = weights[nodes, targets]
        # A bias that carries a table's offset would leave every other link a hair.
        others = np.abs(shown[np.asarray(series, int)[nodes] > 0])
        full = min(2 * others.max(initial=0) or np.inf, np.abs(shown).max(initial=0)) or 1
        strengths = np.minimum(np.abs(shown), full) / full
        heights_at_ends = np.column_stack([heights[nodes], ends[targets]])
        for links, own in ((self.positive, shown > 0), (self.negative, shown < 0)):
            links.show_links((CARD_RIGHT, OUTPUT), heights_at_ends[own], strengths[own], nodes[own])
        if weights.shape[1] == 1 and len(weights) <= MOST_LABELLED:
            aside = 0.028 if spacing > 0.1 else 0  # off its link, unless it would near the next
            self.weights.write(
                CARD_RIGHT,
                heights + np.where(heights < 0.5, -aside, aside),
                [number(weight, 2) for weight in weights[:, 0]],
            )
        else:
            self.weights.clear()

    def show_pass(self, along: float, x: str, activations: Array, outputs: Array) -> None:
        """The values for an input that lies `along` of the way (0 to 1) across the shapes."""
        self.cards.show_activations(along, activations)
        across = np.append(self.input.xs, self.outputs.xs)
        heights = np.append(self.input.ys, self.outputs.ys) - 0.075
        texts = [x] * self.input.xs.size + [number(value, 3) for value in outputs]
        self.values.write(across, heights, texts)

    def node_at(self, position: tuple[float, float] | None) -> int | None:
        """The node at a position that `on_hover` reports."""
        if position is None or not len(self._heights):
            return None
        distances = np.abs(self._heights - position[1])
        inside = self._left <= position[0] <= CARD_RIGHT + 0.12
        return int(distances.argmin()) if inside and distances.min() <= self._spacing / 2 else None

    def light(self, node: int | None) -> None:
        """Brings out one node and its links."""
        for layer in (self.cards, self.positive, self.negative):
            layer.lit = node
            layer.update()
