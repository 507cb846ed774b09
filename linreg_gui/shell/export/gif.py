"""A film as a looping GIF, written a frame at a time so that memory holds only two."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from PySide6.QtGui import QImage

from ...tabs.catalogue import edited, model_of
from ...tabs.model import Outcome
from ..offscreen import OffscreenStage
from .figure import Figure, check_pixels
from .films import MOST_PIXELS, Film
from .threads import at_share, on_gui

UNCHANGED = 255  # the palette's transparent entry
KEEP_FRAME, TRAILER = 1, b";"

Colours = NDArray[np.uint32]


def gif(figure: Figure, film: Film) -> Iterator[bytes]:
    """The axes stand still, as they do on screen while a slider is dragged."""
    check_pixels(figure.pixels, MOST_PIXELS)
    model, before = model_of(figure.view_id), None

    def outcome_at(value: float) -> Outcome:
        return model.run(edited(figure.outcome.experiment, {film.path: value}))

    def draw(stage: OffscreenStage, outcome: Outcome) -> QImage:
        stage.canvas.held = "slider" if film.counts else "plot"
        stage.show_or_refuse(outcome)
        return stage.image()

    if film.framed_at_end:
        figure = replace(figure, outcome=outcome_at(film.frames[-1][0]))
    yield from GifImagePlugin.getheader(Image.new("P", figure.pixels), info={"loop": 0})[0]
    with figure.staged() as stage:
        for index, (value, milliseconds) in enumerate(film.frames):
            with at_share(index / len(film.frames)):
                image = on_gui(partial(draw, stage, outcome_at(value)))
            now = np.frombuffer(image.constBits(), np.uint32).reshape(figure.pixels[::-1]).copy()
            yield from _frame(now, before, milliseconds)
            before = now
    yield TRAILER


def _frame(now: Colours, before: Colours | None, milliseconds: int) -> list[bytes]:
    """Only the pixels that changed, in a palette of their own: small, and without flicker."""
    changed = np.ones(now.shape, dtype=bool) if before is None else now != before
    changed[0, 0] |= not changed.any()
    rows, columns = (np.flatnonzero(changed.any(axis=axis)) for axis in (1, 0))
    box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    colours = now[changed].astype("<u4")
    strip = Image.frombytes("RGB", (len(colours), 1), colours.tobytes(), "raw", "BGRX")
    strip = strip.quantize(UNCHANGED, Image.Quantize.MEDIANCUT)
    indices = np.full(changed[box].shape, UNCHANGED, dtype=np.uint8)
    indices[changed[box]] = np.asarray(strip)[0]
    frame = Image.fromarray(indices)
    frame.putpalette(bytes(strip.getpalette() or ()).ljust(3 * 256, b"\0"))
    return GifImagePlugin.getdata(
        frame,
        (int(columns[0]), int(rows[0])),
        duration=milliseconds,
        disposal=KEEP_FRAME,
        transparency=UNCHANGED,
        include_color_table=True,
    )
