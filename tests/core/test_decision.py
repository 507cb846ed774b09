import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import dawsn

from core.decision import best_prediction, expected_loss
from core.densities import Gaussian, LogNormal
from core.losses import LogError, Minkowski, Pinball, Window
from core.mixture import Mixture

SKEWED = LogNormal(0, 0.6)
TWO_PEAKS = Mixture([1, 1], [-1, 1.5], [0.3, 0.5])
LOSSES = [*map(Minkowski, (0.01, 0.5, 1, 1.3, 4)), LogError(), Window(0.3), Pinball(0.9)]


def test_best_predictions_on_the_log_normal():
    losses = [*map(Minkowski, (2, 1, 0.5, 0.2, 0.05, 0.01)), LogError()]
    losses += map(Window, (0.2, 0.05, 0.01))
    expected = [1.1972, 1, 0.9139, 0.8659, 0.8428, 0.8368, 0.8353, 0.7258, 0.6995, 0.6977]
    assert [round(best_prediction(SKEWED, loss).best, 4) for loss in losses] == expected
    assert round(best_prediction(SKEWED, Pinball(0.9)).best, 3) == 2.157
    assert expected_loss(SKEWED, Minkowski(2), 1.5).round(4) == 0.7128


def test_best_predictions_on_two_peaks():
    squared, absolute, root = (best_prediction(TWO_PEAKS, Minkowski(q)) for q in (2, 1, 0.5))
    assert (squared.best, absolute.best) == pytest.approx((0.25, -0.0625), abs=1e-12)
    assert list(np.round(root.minima, 3)) == [-0.860, 1.174]
    assert (root.best, root.loss) == (root.minima[0], min(root.losses))


def integral(bell, loss, f):
    """Over z, in many pieces, with the loss's corners at their ends."""
    reach = getattr(loss, "epsilon", 0)
    corners = np.clip(bell.z([f - reach, f + reach]), -12, 24)

    def integrand(z):
        error = f - bell.t(z)
        return float(loss.shape(error)) * mpmath.fp.npdf(z) if error else 0.0

    return mpmath.fp.quad(integrand, sorted({*corners.tolist(), -12, -4, 0, 4, 10, 16, 24}))


@pytest.mark.parametrize("loss", LOSSES, ids=str)
@pytest.mark.parametrize(
    "density", [SKEWED, LogNormal(0, 3), Mixture([1, 2], [0.7, 1.5], [1e-4, 0.5])], ids=str
)
def test_expected_loss_agrees_with_mpmath(density, loss):
    f = [-0.5, 0.70005, 5.0]
    expected = [sum(w * integral(bell, loss, one) for w, bell in density.bells) for one in f]
    np.testing.assert_allclose(expected_loss(density, loss, f), expected, rtol=1e-8)


def test_squared_loss_is_distance_from_the_mean_plus_variance():
    f = np.linspace(-9, 9, 300).reshape(3, 100)
    for density in (SKEWED, TWO_PEAKS, Gaussian(1, 1e-9)):
        expected = (f - density.mean) ** 2 + density.variance
        np.testing.assert_allclose(expected_loss(density, Minkowski(2), f), expected, rtol=1e-9)


@pytest.mark.parametrize("sds", [(0.3, 0.5), (1e-9, 0.5), (0.02, 1e-5)])
def test_log_error_minima_are_zeros_of_dawsons_function(sds):
    mixture = Mixture([1, 1], [-1, 1.5], sds)
    minima = best_prediction(mixture, LogError()).minima
    assert len(minima) == 2
    for f, sd in zip(minima, sds, strict=True):
        near = f + sd * np.array([-1e-6, 1e-6])
        slopes = sum(dawsn(bell.z(near) / 2**0.5) / bell.sd for _, bell in mixture.bells)
        assert slopes[0] < 0 < slopes[1]


@pytest.mark.parametrize("log_sd", [1e-6, 0.6, 3])
@pytest.mark.parametrize("epsilon", [1e-20, 0.2, 50])
def test_the_window_on_a_log_normal_has_a_closed_form(log_sd, epsilon):
    density = LogNormal(0, log_sd)
    expected = np.hypot(density.mode, epsilon)
    assert best_prediction(density, Window(epsilon)).minima == pytest.approx([expected], rel=1e-7)


def test_a_vanishing_window_picks_the_higher_peak():
    mixture = Mixture([1, 1], [-1, 1.5], [0.5, 0.3])
    assert best_prediction(mixture, Window(1e-20)).best == pytest.approx(mixture.mode, abs=1e-8)


sds = st.floats(-3, 0.3).map(lambda power: 10**power)
mixtures = st.builds(
    Mixture,
    st.tuples(st.floats(0.02, 1), st.floats(0.02, 1)),
    st.tuples(st.floats(-3, 3), st.floats(-3, 3)),
    st.tuples(sds, sds),
)


@settings(max_examples=40)
@given(mixtures | st.builds(LogNormal, st.just(0), st.floats(0.01, 3)), st.sampled_from(LOSSES))
def test_no_prediction_beats_the_best(density, loss):
    decision = best_prediction(density, loss)
    rivals = np.concatenate([np.linspace(*density.plot_range, 200), density.landmarks])
    slack = 1e-9 * (1 + abs(decision.loss))
    assert decision.loss <= expected_loss(density, loss, rivals).min() + slack


@pytest.mark.parametrize(("offset", "scale"), [(1e9, 1), (0, 1e-9), (0, 1e90), (0, 1e-90)])
def test_minima_follow_any_location_and_scale(offset, scale):
    moved = Mixture([1, 1], offset + scale * np.array([-1, 1.5]), scale * np.array([0.3, 0.5]))
    for loss in LOSSES:
        scaled = Window(0.3 * scale) if isinstance(loss, Window) else loss
        minima = (np.array(best_prediction(moved, scaled).minima) - offset) / scale
        assert minima == pytest.approx(best_prediction(TWO_PEAKS, loss).minima, abs=1e-6)


def test_a_density_narrower_than_its_floats():
    decision = best_prediction(Gaussian(1e9, 1e-9), Minkowski(1))
    assert decision.best == 1e9
    assert decision.loss * 1e9 == pytest.approx((2 / np.pi) ** 0.5)


def test_spikes_narrower_than_their_floats_are_both_found():
    spikes = Mixture([1, 2], [1e9, 1e9 + 1], [1e-9, 1e-9])
    for loss in (Minkowski(0.1), LogError(), Window(1e-9)):
        decision = best_prediction(spikes, loss)
        assert decision.minima == (1e9, 1e9 + 1)
        assert decision.best == spikes.mode == 1e9 + 1


@pytest.mark.parametrize("centre", [0, 2, -0.3])
def test_a_symmetric_peak_has_one_minimum(centre):
    peak = Mixture([1, 1], [centre, centre], [1, 0.7])
    for loss in (Minkowski(0.01), Minkowski(0.5), Minkowski(3), LogError(), Window(0.7)):
        assert best_prediction(peak, loss).minima == pytest.approx([centre], abs=1e-9)


def test_loss_shapes():
    errors = [-4, 0, 0.25]
    assert list(Minkowski(0.5).shape(errors)) == [2, 0, 0.5]
    assert list(LogError().shape(errors)) == [np.log(4), -np.inf, np.log(0.25)]
    assert list(Window(0.25).shape(errors)) == [1, 0, 0]
    assert list(Pinball(0.75).shape(errors)) == [3, 0, 0.0625]


@pytest.mark.parametrize(("kind", "name"), [(Minkowski, "q"), (Window, "eps"), (Pinball, "alpha")])
def test_bad_parameters_are_named(kind, name):
    with pytest.raises(ValueError, match=name):
        kind(0)
