import numpy as np
import pytest

from core.textbook import MOST_DIGITS, Breakdown, Textbook, correct_digits

from .exact import HARD_DESIGNS, assert_close, exact_ridge
from .running import PHI, T

SOLVERS = (Textbook.by_cholesky, Textbook.by_qr, Textbook.by_svd)


@pytest.mark.parametrize("solve", SOLVERS)
def test_each_solves_a_well_posed_problem(solve):
    assert_close(solve(Textbook(PHI, T)), exact_ridge(PHI, T), 1e-10)
    assert solve(Textbook(PHI[:, :0], T)).shape == (0,)


def test_the_normal_equations_lose_twice_the_digits():
    Phi = np.column_stack([PHI, PHI[:, 3] + 1e-6 * np.cos(np.arange(30))])
    exact, lost = exact_ridge(Phi, T), np.log10(np.linalg.cond(Phi))
    cholesky, qr, svd = (correct_digits(solve(Textbook(Phi, T)), exact) for solve in SOLVERS)
    assert cholesky == pytest.approx(16.5 - 2 * lost, abs=2)
    assert min(qr, svd) > 15 - lost > cholesky + 2


def test_twins_share_their_weight():
    Phi = HARD_DESIGNS["twin"]
    assert Textbook(Phi, T).by_svd()[[3, 8]] == pytest.approx([0.3678] * 2, abs=5e-5)
    assert Textbook(Phi, T).by_cholesky(1e-6)[[3, 8]] == pytest.approx([0.3672] * 2, abs=5e-5)


@pytest.mark.parametrize("Phi", [HARD_DESIGNS["zero column"], np.ones((1, 2)), np.ones((0, 2))])
def test_only_the_pseudo_inverse_survives_a_singular_design(Phi):
    t = T[: len(Phi)]
    with pytest.raises(Breakdown, match="pivot"):
        Textbook(Phi, t).by_cholesky()
    with pytest.raises(Breakdown, match="diagonal"):
        Textbook(Phi, t).by_qr()
    assert_close(Textbook(Phi, t).by_svd(), np.linalg.pinv(Phi) @ t, 1e-11)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="negative"):
        Textbook(PHI, T).by_cholesky(-1)
    with pytest.raises(ValueError, match="rows"):
        Textbook(PHI, T[1:])
    with pytest.raises(Breakdown, match="overflow"):
        Textbook([[1e-200]], [1e200]).by_qr()


def test_correct_digits():
    exact = np.array([10.0, -1.0])
    assert correct_digits(np.array([10, -1.001]), exact) == pytest.approx(4)
    assert correct_digits(exact, exact) == correct_digits(0 * exact, 0 * exact) == MOST_DIGITS
    assert correct_digits(-exact, exact) == correct_digits(exact, 0 * exact) == 0
