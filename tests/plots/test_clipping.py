import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.plots.clipping import MARGIN, dashed, rows_in_view, thinned, visible_segments


@given(st.floats(-5, 5), st.floats(1e3, 1e9))
def test_a_line_that_runs_far_off_keeps_its_slope(slope, far):
    x = np.array([-far, far])
    (segment,), _ = visible_segments(50 + x, 50 + slope * x, 100, 100)
    assert segment[1::2] - 50 == pytest.approx(slope * (segment[::2] - 50), abs=1e-4)
    assert np.abs(segment - 50).max() == pytest.approx(50 + MARGIN, abs=1e-4)


@given(st.floats(0.5, 200))
def test_thinning_keeps_a_curve_within_a_fraction_of_a_pixel(waves):
    x = np.linspace(0, 1200, 401)
    y = 200 * np.sin(waves * x / 1200)
    few_x, few_y = x[kept := thinned(x, y)], y[kept]
    assert np.abs(np.interp(x, few_x, few_y) - y).max() < 0.3
    assert len(few_x) < 401 or waves > 5


def test_dashes_follow_the_pattern_round_a_corner():
    pieces = dashed(np.array([[0.0, 0, 8, 0], [8, 0, 8, 10]]), (4, 2), 1.0)
    expected = [[0, 0, 3, 0], [6, 0, 8, 0], [8, 0, 8, 1], [8, 4, 8, 7]]
    assert pieces == pytest.approx(np.array(expected), abs=0.03)


@given(st.integers(1, 399), st.floats(0.001, 5))
def test_thinning_keeps_a_corner(at, slope):
    x = np.linspace(0, 1200, 401)
    y = slope * np.abs(x - x[at])
    kept = thinned(x, y)
    assert len(kept) <= 4 and np.abs(np.interp(x, x[kept], y[kept]) - y).max() < 0.4


def test_rows_keep_their_own_segments_their_ends_and_their_gaps():
    x = np.linspace(0, 100, 101)
    y = np.array([np.full(101, 10.0), np.full(101, 1e6), np.where(abs(x - 50) < 10, np.nan, 30)])
    whole, far, broken = rows_in_view(x, y, 100, 100, apart=True)
    assert (whole[:, 1::2] == 10).all() and not len(far) and (broken[:, 1::2] == 30).all()
    assert [np.sum(row[:, 2] - row[:, 0]) for row in (whole, broken)] == [100, 80]
    (together,) = rows_in_view(x, y, 100, 100, apart=False)
    assert np.array_equal(together, np.concatenate([whole, broken]))
