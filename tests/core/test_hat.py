import numpy as np
import pytest

from core import fit_least_squares
from core.hat import hat

from .exact import HARD_DESIGNS, assert_close, attainable, exact_ridge
from .running import PHI, T, X, bumps


@pytest.mark.parametrize("name", HARD_DESIGNS)
def test_projects_on_the_columns(name):
    Phi = HARD_DESIGNS[name]
    t, found = T[: len(Phi)], hat(Phi)
    P = found.matrix()
    assert_close(P @ P, P, 1e-14)
    assert_close(found.leverages, P.diagonal(), 1e-14)
    assert np.trace(P) == pytest.approx(fit_least_squares(Phi, t).rank)
    assert_close(P @ t, Phi @ exact_ridge(Phi, t), attainable(Phi))


def test_nested_fits_match_separate_ones():
    Phi = np.column_stack([PHI[:, :3], PHI[:, 1] - PHI[:, 2], np.zeros(30), PHI[:, 3:5]])
    found = hat(Phi)
    assert found.ranks.tolist() == [0, 1, 2, 3, 3, 3, 4, 5]
    weights, squares = found.weights(T), found.residual_squares(T)
    for size, left_out in enumerate(found.left_out_squares(T)):
        part = Phi[:, :size]
        y = part @ np.linalg.lstsq(part, T)[0]
        refits = [np.linalg.lstsq(np.delete(part, n, 0), np.delete(T, n))[0] for n in range(30)]
        assert Phi @ weights[:, size] == pytest.approx(y)
        assert found.first(size).matrix() @ T == pytest.approx(y)
        assert squares[size] == pytest.approx(np.sum((T - y) ** 2))
        assert left_out == pytest.approx(np.sum((T - np.sum(part * refits, axis=1)) ** 2))


def test_a_numerically_singular_design_still_projects():
    Phi = np.column_stack([PHI, bumps(X, 21, 0.15)[:, 1:]])
    found = hat(Phi)
    assert found.ranks[1:].tolist() == [np.linalg.matrix_rank(Phi[:, :k]) for k in range(1, 30)]
    assert found.rank == fit_least_squares(Phi, T).rank == 27
    assert_close(found.matrix() @ Phi, Phi, 1e-9)
    assert (np.diff(found.residual_squares(T)) <= 0).all()


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (0, 0), (3, 2)])
def test_nothing_to_project_on(shape):
    found, t = hat(np.zeros(shape)), np.ones(shape[0])
    assert found.rank == 0 and not found.matrix().any() and not found.weights(t).any()
    assert found.residual_squares(t).tolist() == [shape[0]] * (shape[1] + 1)


def test_a_point_of_full_leverage_cannot_be_left_out():
    squares = hat([[1, 0], [1, 0], [1, 1]]).left_out_squares(np.array([0.0, 1, 2]))
    assert squares == pytest.approx([5, 4.5, np.nan], nan_ok=True)
