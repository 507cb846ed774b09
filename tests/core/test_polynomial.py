from fractions import Fraction
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from core.polynomial import fit_polynomial, unmap_polynomial

from .exact import floats, mp
from .running import T, X


def test_cubic_in_years():
    x = np.arange(1990.0, 2021)
    t = (x - 2005) ** 3 / 100
    fit = fit_polynomial(x, t, 3)
    assert_allclose(fit.predict(x), t, atol=1e-14)
    assert_allclose(fit.weights, np.array([-(2005**3), 3 * 2005**2, -3 * 2005, 1]) / 100, 1e-14)


def test_line_far_from_the_origin():
    i = np.arange(10)
    fit = fit_polynomial(4155915305 + 200 * i, 2 + i / 2, 1)
    assert fit.weights.tolist() == [(800 - 4155915305) / 400, 0.0025]
    assert_array_equal(fit.predict(4155915305 + 200 * i), 2 + i / 2)


def test_degree_nine_passes_through_ten_points():
    assert_allclose(fit_polynomial(X[:10], T[:10], 9).predict(X[:10]), T[:10], rtol=1e-14)


def test_undetermined_cubic():
    fit = fit_polynomial([1, 1, 1], [0, 1, 2], 3)
    assert fit.rank == 1
    assert fit.predict(1.0) == pytest.approx(1)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(
    ("offset", "scale", "degree"), [(0, 1, 14), (1e9, 1, 5), (0, 1e100, 2), (3e-100, 1e-100, 2)]
)
def test_against_exact_arithmetic(offset, scale, degree, bias):
    x = offset + scale * X
    powers = range(not bias, degree + 1)
    A = mp.matrix([[(mp.mpf(value) / scale) ** j for j in powers] for value in x])
    scaled = mp.lu_solve(A.T * A, A.T * mp.matrix(T.tolist()))
    fit = fit_polynomial(x, T, degree, bias)
    exact = [float(w / mp.mpf(scale) ** j) for w, j in zip(scaled, powers, strict=True)]
    assert_allclose(fit.weights, exact, rtol=1e-14)
    assert_allclose(fit.predict(x), floats(A * scaled)[:, 0], rtol=1e-13)


def test_too_little_to_fit():
    assert_array_equal(fit_polynomial([], [], 2).predict([1, 2]), [0, 0])
    assert_array_equal(fit_polynomial([3], [5], 2).predict([1, 3]), [5, 5])
    assert_array_equal(fit_polynomial(X, T, 0, bias=False).predict([1]), [0])


def test_overflow_is_infinite_and_silent():
    assert fit_polynomial(X, X**3, 3).predict(-1e200) == -np.inf
    weights = unmap_polynomial(np.ones(256), 2005.1, 0.3)
    assert weights[:2].tolist() == [-np.inf, np.inf]
    assert weights[-1] == float(Fraction(0.3) ** -255)


@given(st.lists(st.floats(-9, 9), max_size=6), st.floats(-1e9, 1e9), st.floats(1e-6, 1e6))
def test_unmapping_rounds_only_once(weights, centre, scale):
    terms = [Fraction(w) / Fraction(scale) ** k for k, w in enumerate(weights)]
    exact = [
        sum(terms[k] * comb(k, j) * Fraction(-centre) ** (k - j) for k in range(j, len(terms)))
        for j in range(len(terms))
    ]
    assert unmap_polynomial(weights, centre, scale).tolist() == [float(w) for w in exact]


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="degree must be a whole number"):
        fit_polynomial(X, T, -1)
    with pytest.raises(ValueError, match="x has 30 values but t has 2"):
        fit_polynomial(X, T[:2], 1)
    with pytest.raises(ValueError, match="scale must not be 0"):
        unmap_polynomial([1, 2], 0, 0)
