import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.experiment.axis import Axis
from linreg_gui.experiment.slider_scale import SliderScale, Timeline
from linreg_gui.experiment.text import number
from linreg_gui.experiment.ticks import ticks
from linreg_gui.plots.clipping import MARGIN, dashed, thinned, visible_segments

values = st.lists(st.floats(), max_size=5)


@given(values, st.sampled_from(["linear", "log", "integer", "date"]), st.integers(0, 30))
def test_any_values_get_a_finite_axis_with_distinct_ticks(values, scale, most):
    axis = Axis.around("", values, scale=scale)
    assert np.isfinite([axis.low, axis.high]).all() and axis.low < axis.high
    found = ticks(axis, axis.low, axis.high, most)
    assert len({label for _, label in found}) == len(found) <= 2 * max(most, 2) + 3


@given(st.floats(0.1, 1), st.sampled_from(["linear", "log"]), st.booleans())
def test_positions_and_values_convert_back_and_forth(unit, scale, zero):
    axis = Axis("", 1e-3, 50, scale, zero)
    assert axis.to_unit(axis.from_unit(unit)) == pytest.approx(unit)


def test_a_logarithmic_slider_can_reach_a_true_zero():
    scale = SliderScale(Axis("", 1e-5, 900, "log", zero=True), whole=False)
    assert [scale.value(0), scale.value(0.05), scale.value(1)] == [0, 1e-5, 900]
    assert scale.value(scale.position(0.1)) == 0.1


@given(st.integers(0, 2_000_000), st.floats(0, 1))
def test_the_clock_reaches_every_step(last, share):
    timeline, step = Timeline(last), round(share * last)
    assert timeline.step(timeline.position(step)) == step


def test_numbers_are_written_with_their_significant_digits():
    written = [number(value) for value in (13.38234, -0.050812, 4.7e-8, 532.57512, -0.0, np.nan)]
    assert written == ["13.3823", "−0.05081", "4.70×10⁻⁸", "532.5751", "0.0000", "–"]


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
