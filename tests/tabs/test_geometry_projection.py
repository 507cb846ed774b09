import numpy as np
import pytest
from PySide6.QtCore import QPoint

from .situations import situations

GAP = "geometry.projection.gap"


@pytest.fixture
def lab(lab):
    lab.show("geometry.projection")
    return lab


def three(lab, column):
    return lab.table("Three points", column)


def assert_is_the_least_squares_line(lab):
    x, t = three(lab, "x"), three(lab, "t")
    assert three(lab, "y") == pytest.approx(np.polyval(np.polyfit(x, t, 1), x))
    assert lab.layer("data.points").ys == pytest.approx(t)


def test_the_example_by_hand_and_the_whole_data_set(lab):
    lab.example("Three points by hand")
    assert three(lab, "y") == pytest.approx([-0.2833, 0.1667, 0.6167], abs=5e-5)
    total, fitted, left = lab.table("All points: lengths", "value")
    assert (total, left / 2) == pytest.approx((15.4626, 0.3599), abs=5e-5)
    assert total == pytest.approx(fitted + left, rel=1e-13)
    assert lab.readout("All points: Φᵀ(t − y)") < 1e-13


def test_the_points_come_from_the_data_and_drag_in_either_plot(lab):
    points, first = lab.experiment.points, three(lab, "t")
    assert np.isin(first, points.targets).all()
    lab.drag(lab.handle("data.points", 1), lab.pixel("data", 0.0, 1.0))
    assert (three(lab, "x")[1], three(lab, "t")[1]) == pytest.approx((0, 1), abs=0.02)
    assert_is_the_least_squares_line(lab)
    start, end = lab.handle("space.t"), lab.handle("space.t") + QPoint(-25, -30)
    lab.drag(start, end, release=False)
    assert (lab.handle("space.t") - end).manhattanLength() <= 2
    lab.click(end)
    assert_is_the_least_squares_line(lab)
    assert lab.experiment.points is points
    lab.press("Take from data")
    assert three(lab, "t").tolist() == first.tolist()


def test_the_trial_stays_in_the_plane_and_never_beats_y(lab):
    lab.drag(lab.handle("space.trial"), lab.handle("space.trial") + QPoint(10, 40))
    assert np.linalg.det([three(lab, name) for name in ("φ₀", "φ₁", "trial")]) == pytest.approx(0)
    least, slide = lab.readout("Distance ‖t − y‖"), three(lab, "trial") - three(lab, "y")
    assert lab.readout("Distance to trial") ** 2 == pytest.approx(least**2 + slide @ slide)
    lab.press("Put trial on y")
    assert lab.readout("Distance to trial") == least


def test_turning_a_column_keeps_y_and_inflates_the_weights(lab):
    y, slope = three(lab, "y"), lab.readout("Weight w₁")
    bias_tip = lab.pixel("space", *lab.canvas.plots["space"].project(lab.result.figure.columns[0]))
    lab.drag(lab.handle("space.column"), (lab.handle("space.column") + bias_tip) / 2)
    assert lab.settings.gap == pytest.approx(0.5, abs=0.02)
    lab.set({GAP: 1e-6})
    assert three(lab, "y") == pytest.approx(y)
    assert lab.readout("Weight w₁") == pytest.approx(1e6 * slope)


@pytest.mark.parametrize("name", ["far offset", "tiny units", "huge units"])
def test_any_table_gives_arrows_of_like_lengths(lab, name):
    lab.load(situations()[name])
    figure = lab.result.figure
    lengths = np.linalg.norm([*figure.columns, figure.y, figure.t - figure.y], axis=1)
    assert lengths.min() > lengths.max() / 5
    assert figure.t[2] > 0
    assert ("constant c" in lab.notes) == (name == "far offset")
    total, fitted, left = lab.result.whole.drawn.values()
    assert total / (fitted + left) == pytest.approx(1, rel=1e-5)


def test_equal_inputs_span_only_a_line(lab):
    lab.load(situations()["constant x"])
    assert three(lab, "y") == pytest.approx([1, 1, 1])
    assert "only a line" in lab.notes


def test_a_flat_figure_seen_edge_on(lab):
    lab.show("geometry.projection")
    lab.set({"generator.function": "0", "generator.sigma": 0, "geometry.projection.pitch": 0})
    assert lab.result.figure.t.tolist() == [0, 0, 0]
