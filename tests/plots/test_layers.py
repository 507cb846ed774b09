import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest

from linreg_gui.plots import density, handles
from linreg_gui.plots.lines import draw_stroke
from linreg_gui.theme import Theme
from tests.driver import LEFT
from tests.tabs.situations import table


def test_a_density_counts_the_points_in_sight_and_no_others(lab):
    plot, rng = lab.canvas.plots["data"], np.random.default_rng(0)
    x, t = rng.normal(size=(2, 100_000))
    x[:3], t[3:6] = (np.nan, 1e300, -np.inf), (np.nan, np.inf, -1e300)
    counts = density.counts_in_cells(plot, x, t, 3)
    edges = [3 * np.arange(cells + 1) for cells in counts.shape]
    expected, *_ = np.histogram2d(*plot.to_pixels(x[6:], t[6:])[::-1], edges)
    assert 0 < counts.sum() < len(x) and np.array_equal(counts, expected)


def written_labels(monkeypatch):
    texts = []
    monkeypatch.setattr(handles, "draw_label", lambda _, __, text, *rest: texts.append(text))
    return texts


def test_a_held_handle_shows_the_value_that_was_taken(lab, monkeypatch):
    texts = written_labels(monkeypatch)
    lab.show("lasso.solvers")
    start = lab.handle("race.playhead")
    lab.drag(start, start + QPoint(2000, 0), release=False)
    lab.canvas.grab()
    assert texts[-1] == f"step {lab.result.last_step:,}"
    QTest.mouseRelease(lab.canvas.viewport(), LEFT)


def test_a_point_in_a_crowd_shows_its_value_too(lab, monkeypatch):
    texts, x = written_labels(monkeypatch), np.linspace(-1, 1, 5000)
    lab.load(table(np.append(0.5, x), np.append(-0.75, x)))
    lab.hover(lab.handle("data.points"))
    lab.canvas.grab()
    assert texts[-1] == "0.50, −0.75"


def test_a_true_zero_out_of_sight_has_no_tick(lab):
    lab.show("geometry.solvers")
    plot = lab.canvas.plots["spectrum"]
    assert "0" in plot.surround.tick_labels()[1]
    for view in ((-0.2, -0.1), (0.02, 0.5)):
        plot.box.setRange(yRange=view, padding=0)
        assert "0" not in plot.surround.tick_labels()[1]


def test_every_one_of_thousands_of_segments_is_drawn(qapp):
    image = QImage(200, 200, QImage.Format.Format_RGB32)
    image.fill(0)
    x, y = np.mgrid[1:200:4, 1:200:4].reshape(2, -1)
    with QPainter(image) as painter:
        draw_stroke(painter, np.column_stack([x, y, x + 1, y]), Theme(), QColor("white"), 1)
    assert all(image.pixelColor(*at).name() == "#ffffff" for at in np.c_[x, y].tolist())
