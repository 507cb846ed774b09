import numpy as np
import pytest
from scipy.linalg import solve_triangular

from core.rank import solve_triangle
from core.textbook import MOST_DIGITS, Textbook, correct_digits

from .exact import HARD_DESIGNS, assert_close, exact_ridge
from .running import PHI, T

SOLVERS = (Textbook.by_cholesky, Textbook.by_qr, Textbook.by_svd)


def solved(solve, Phi, t=T, *lam):
    (weights,), breakdowns = solve(Textbook([Phi], t), *lam)
    assert not breakdowns
    return weights


def breakdown(solve, Phi, t):
    weights, breakdowns = solve(Textbook([Phi], t))
    assert np.isnan(weights).all()
    return breakdowns[0]


@pytest.mark.parametrize("solve", SOLVERS)
def test_each_solves_a_well_posed_problem(solve):
    assert_close(solved(solve, PHI), exact_ridge(PHI, T), 1e-10)
    assert solved(solve, PHI[:, :0]).shape == (0,)


def test_the_normal_equations_lose_twice_the_digits():
    Phi = np.column_stack([PHI, PHI[:, 3] + 1e-6 * np.cos(np.arange(30))])
    exact, lost = exact_ridge(Phi, T), np.log10(np.linalg.cond(Phi))
    cholesky, qr, svd = (correct_digits(solved(solve, Phi), exact) for solve in SOLVERS)
    assert cholesky == pytest.approx(16.5 - 2 * lost, abs=2)
    assert min(qr, svd) > 15 - lost > cholesky + 2


def test_twins_share_their_weight():
    Phi = HARD_DESIGNS["twin"]
    shortest, ridge = solved(Textbook.by_svd, Phi), solved(Textbook.by_cholesky, Phi, T, 1e-6)
    assert shortest[[3, 8]] == pytest.approx([0.3678] * 2, abs=5e-5)
    assert ridge[[3, 8]] == pytest.approx([0.3672] * 2, abs=5e-5)


@pytest.mark.parametrize("Phi", [HARD_DESIGNS["zero column"], np.ones((1, 2)), np.ones((0, 2))])
def test_only_the_pseudo_inverse_survives_a_singular_design(Phi):
    t = T[: len(Phi)]
    assert "pivot" in breakdown(Textbook.by_cholesky, Phi, t)
    assert "diagonal" in breakdown(Textbook.by_qr, Phi, t)
    assert_close(solved(Textbook.by_svd, Phi, t), np.linalg.pinv(Phi) @ t, 1e-11)


@pytest.mark.parametrize("solve", SOLVERS[:2])
def test_a_breakdown_spares_the_rest_of_the_stack(solve):
    singular = PHI * (np.arange(8) != 5)
    weights, breakdowns = solve(Textbook([PHI, singular, 2 * PHI], T))
    assert list(breakdowns) == [1] and np.isnan(weights[1]).all()
    assert_close(weights[[0, 2]], np.outer([1, 0.5], exact_ridge(PHI, T)), 1e-10)


@pytest.mark.parametrize("transposed", [False, True])
def test_a_stack_of_badly_scaled_triangles_is_solved_by_substitution(transposed):
    rng = np.random.default_rng(0)
    R = np.triu(rng.normal(size=(20, 9, 9))) * 10.0 ** rng.integers(-12, 12, (20, 9, 1))
    right = rng.normal(size=(20, 9, 2))
    wanted = [solve_triangular(*pair, trans=int(transposed)) for pair in zip(R, right, strict=True)]
    np.testing.assert_allclose(solve_triangle(R, right, transposed), wanted, rtol=1e-11)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="negative"):
        Textbook([PHI], T).by_cholesky(-1)
    with pytest.raises(ValueError, match="rows"):
        Textbook([PHI], T[1:])
    assert "overflow" in breakdown(Textbook.by_qr, [[1e-200]], [1e200])


def test_correct_digits():
    exact = np.array([10.0, -1.0])
    assert correct_digits(np.array([10, -1.001]), exact) == pytest.approx(4)
    assert correct_digits(exact, exact) == correct_digits(0 * exact, 0 * exact) == MOST_DIGITS
    assert correct_digits(-exact, exact) == correct_digits(exact, 0 * exact) == 0
