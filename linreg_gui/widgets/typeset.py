"""LaTeX as vector drawings."""

import re
from functools import lru_cache

from PySide6.QtSvg import QSvgRenderer
lazy import ziamath  # slow to import, and not needed for the first plot

NOMINAL_SIZE = 20


@lru_cache(maxsize=256)
def typeset(latex: str, colour: str) -> QSvgRenderer:
    """Its `viewBoxF()` has the baseline at y = 0, for type of `NOMINAL_SIZE` pixels."""
    ziamath.config.svg2 = False  # Qt cannot read SVG 2's symbols
    latex = re.sub(r"\\sim\b", r"\\,\\sim\\,", latex)  # it gets no space as a relation
    drawing = ziamath.Latex(latex, size=NOMINAL_SIZE, color=colour, inline=True)
    # Qt's "no stroke" is a pen without a brush, which its PDF writer strokes all the same.
    svg = drawing.svg().replace("<svg ", '<svg stroke="transparent" ', 1)
    return QSvgRenderer(svg.encode())
