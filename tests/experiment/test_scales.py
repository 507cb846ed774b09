import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.experiment.axis import Axis
from linreg_gui.experiment.slider_scale import SliderScale, Timeline
from linreg_gui.experiment.text import number
from linreg_gui.experiment.ticks import ticks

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
