"""Work that is shared, or done in blocks, gives what the plain computation gives."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from core.cross_validation import k_fold_error, leave_one_out_error
from core.hat import hat
from core.least_squares import fit_least_squares
from core.leave_one_out import mean_left_out_error
from core.splits import Folds, checked_problem
from core.textbook import correct_digits
from core.triangle import _by_sample, column_lengths, orthonormalised, triangle

from .exact import assert_close
from .running import bumps, draw

LAMS = np.array([0, 1e-6, 0.3, 50])


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (1, 1), (2, 5), (30, 8), (7001, 9), (3100, 40)])
def test_q_is_orthonormal_even_for_dependent_columns(shape):
    matrix = np.random.default_rng(0).normal(size=shape)
    matrix[:, 1:2], matrix[:, 3:4] = matrix[:, :1], 0
    Q, R = orthonormalised(matrix[:, :2], matrix[:, 2:])
    assert_close(Q.T @ Q, np.eye(min(shape)), 1e-14)
    assert_close(Q @ R, matrix, 1e-13)
    assert not np.tril(R, -1).any()
    assert_close(R.T @ R, triangle(matrix).T @ triangle(matrix), 1e-14)


def test_blocks_merge_over_several_levels(monkeypatch):
    monkeypatch.setattr("core.triangle.BLOCK_ROWS", 1)
    matrix = np.random.default_rng(1).normal(size=(2000, 3))
    (Q, R), plain = orthonormalised(matrix), np.linalg.qr(matrix)
    signs = np.sign(R.diagonal() * plain.R.diagonal())
    assert_close(Q * signs, plain.Q, 1e-13)
    assert_close(np.abs(triangle(matrix)), np.abs(plain.R), 1e-14)


def test_the_hat_matrix_of_many_points():
    x, t = draw(np.random.default_rng(2), 7000)
    Phi = bumps(x, 4)
    found = hat(Phi[:, [0, 1, 1, 2, 3, 4]])
    for size, squares in zip([0, 1, 2, 2, 3, 4, 5], found.left_out_squares(t), strict=True):
        Q = np.linalg.qr(Phi[:, :size]).Q
        left_out = (t - Q @ (t @ Q)) / (1 - (Q**2).sum(axis=1))
        assert squares == pytest.approx(left_out @ left_out, rel=1e-12)


@pytest.mark.parametrize("free", [0, 1, 2])
def test_leave_one_out_in_blocks_matches_the_plain_leverages(free):
    x, t = draw(np.random.default_rng(3), 9000)
    Phi, mask = bumps(x, 4), np.arange(5) >= free
    errors = leave_one_out_error(Phi, t, LAMS, penalised=mask)
    for lam, error in zip(LAMS, errors, strict=True):
        Q = np.linalg.qr(np.vstack([Phi, np.sqrt(lam) * np.diag(mask)])).Q[: len(t)]
        left_out = (t - Q @ (t @ Q)) / (1 - (Q**2).sum(axis=1))
        assert error == pytest.approx(np.mean(left_out**2), rel=1e-12)


def test_offsets_cost_leave_one_out_no_digits():
    x, t = np.random.default_rng(5).integers(-500, 500, (2, 40)) / 64
    near, far = (
        leave_one_out_error(np.vander(x + offset, 2)[:, ::-1], t + offset, LAMS, penalised=[0, 1])
        for offset in (0, 1e9)
    )
    assert_allclose(far, near, rtol=1e-13)


@pytest.mark.parametrize("count", [4, 40])
@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
def test_the_first_columns_validate_as_they_do_alone(count, standardise, weighted):
    rng = np.random.default_rng(4)
    x, t = draw(rng, count)
    Phi, mask, folds = np.vander(x, 6, increasing=True), np.arange(6) > 0, np.arange(count) % 3
    rows = rng.uniform(0.5, 4, count) if weighted else None
    problem = checked_problem(Phi, t, mask, standardise, rows)
    split = Folds.of(problem, (np.flatnonzero(folds == fold) for fold in range(3)))
    for size in (0, 1, 3, 6):
        alone = Phi[:, :size], t, LAMS
        options = {"penalised": mask[:size], "standardise": standardise, "row_weights": rows}
        shared = mean_left_out_error(problem.first(size), LAMS)
        assert_allclose(shared, leave_one_out_error(*alone, **options), rtol=1e-9)
        shared = split.first(size).squared_errors(LAMS).sum(axis=0) / count
        assert_allclose(shared, k_fold_error(*alone, folds, **options), rtol=1e-9)


def test_digits_are_counted_for_many_answers_at_once():
    exact = np.array([[10.0, -1], [1, 1]])
    weights = np.array([[[10, -1.001], [1, 1]], [[np.nan, np.nan], [1, 1.1]]])
    assert_allclose(correct_digits(weights, exact), [[4, 13], [0, 1]])


def tall_matrices(count):
    """With whether an even sample of the rows stands for them all."""
    x, t = draw(np.random.default_rng(3), count)
    lone = np.arange(count) == 1
    yield np.column_stack([bumps(x), t]), True
    yield np.vander(x + 3, 12), True
    yield np.column_stack([np.ones(count), x + 1e9, 1e-200 * t]), True
    yield np.column_stack([x, t, lone]), False
    yield np.column_stack([x + 1e6 * lone, t + 1e6 * lone]), False


@pytest.mark.parametrize(("matrix", "typical"), list(tall_matrices(18_000)))
def test_tall_matrices_keep_every_digit_whether_or_not_a_sample_serves(matrix, typical):
    assert (_by_sample((matrix,), matrix.shape[1]) is not None) == typical
    Q, R = orthonormalised(matrix)
    assert_close(Q.T @ Q, np.eye(len(R)), 1e-14)
    assert (column_lengths(Q @ R - matrix) < 2e-15 * column_lengths(matrix)).all()
    assert_allclose(triangle(matrix).diagonal() ** 2, R.diagonal() ** 2, rtol=1e-9)


@given(st.integers(0, 2**32), st.integers(0, 5), st.sampled_from([0, 1, 1000]))
def test_tall_fits_have_13_digits(seed, degree, noise):
    rng = np.random.default_rng(seed)
    Phi = np.vander(rng.integers(-9, 30, 2000), degree + 1).astype(float)
    weights, errors = rng.integers(1, 9, degree + 1), noise * rng.integers(-99, 99, 2000)
    # Each row comes twice, with opposite errors, so the weights are known exactly.
    t = np.concatenate([Phi @ weights + errors, Phi @ weights - errors])
    order = rng.permutation(4000)
    fit = fit_least_squares(np.tile(Phi, (2, 1))[order], t[order])
    assert_allclose(fit.weights, weights, rtol=1e-13)
