import numpy as np
from PySide6.QtGui import QImage, QPainter

from linreg_gui import theme
from linreg_gui.plots.lettering import Lettering
from linreg_gui.tabs.catalogue import view_ids
from tests.driver import array_of


def test_no_view_changes_a_shared_colour_pen_or_font(lab, monkeypatch):
    asked = set()

    def recording(cached):
        return lambda *arguments: asked.add((cached, arguments)) or cached(*arguments)

    for name in ("_colour", "_pen", "_font"):
        monkeypatch.setattr(theme, name, recording(getattr(theme, name)))
    for view_id in view_ids():
        lab.show(view_id)
        lab.window.grab()
    changed = [each for cached, each in asked if cached(*each) != cached.__wrapped__(*each)]
    assert len(asked) > 100 and not changed


def test_lettering_writes_markup_as_it_is_typed(lab):
    lettering, text = Lettering(theme.Theme().font()), "<b>price</b>"
    image = QImage(200, 30, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        painter.setFont(lettering.font)
        lettering.write(painter, text, 100, 15)
    inked = np.flatnonzero((array_of(image)[..., 0] < 200).any(axis=0))
    half = lettering.width(text) / 2
    np.testing.assert_allclose(inked[[0, -1]], [100 - half, 100 + half], atol=3)
