import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.random import default_rng

from core.progress import Cancelled, watched_by
from core.sgd import train_sgd

from .plain_sgd import plain_sgd
from .running import LINE, PHI, T, bumps, draw

LARGEST = np.linalg.eigvalsh(LINE.T @ LINE)[-1]


def distances(Phi, path, lam=0.0):
    optimum = np.linalg.solve(Phi.T @ Phi + lam * np.eye(Phi.shape[1]), Phi.T @ T)
    return np.linalg.norm(path - optimum, axis=1)


def significant(values, digits):
    return [float(f"{value:.{digits}g}") for value in values]


@pytest.mark.parametrize(
    ("eta", "tau0", "expected"),
    [
        (0.1, None, [0.33, 0.12, 0.019, 0.076]),
        (0.3, 100, [0.13, 0.083, 0.0032, 0.00089]),
        (1.2, None, [0.74, 0.38, 0.54, 0.13]),
    ],
)
def test_one_point_steps_on_a_line(eta, tau0, expected):
    path = train_sgd(LINE, T, eta, 200, default_rng(0), tau0=tau0).path
    assert significant(distances(LINE, path[[30, 300, 1500, 6000]]), 2) == expected


def test_batch_steps_on_a_line():
    runs = [
        distances(LINE, train_sgd(LINE, T, ratio / LARGEST, 200, default_rng(0), 99).path)
        for ratio in (0.05, 0.5, 1, 1.9, 2.05)
    ]
    assert significant([run[20] for run in runs], 3) == [0.724, 0.0437, 0.00114, 0.0398, 0.870]
    assert significant(runs[2][[1, 10, 50]], 2) == [0.68, 0.033, 4.7e-8]
    assert runs[2][200] < 1e-14
    assert round(runs[4][100], 1) == 43.1


@pytest.mark.parametrize(
    ("lam", "expected"),
    [
        (0.0, [4.7952, 4.7229, 4.5823, 4.1545, 3.9199]),
        (0.1, [0.5598, 0.2718, 0.1538, 0.0126, 0.0106]),
    ],
)
def test_the_long_run_on_eight_weights(lam, expected):
    path = train_sgd(PHI, T, 0.5, 3000, default_rng(1), lam=lam, tau0=3000).path
    assert path.shape == (90_001, 8)
    assert list(distances(PHI, path[[30, 300, 3000, 30_000, 90_000]], lam).round(4)) == expected


@settings(max_examples=60)
@given(
    points=st.integers(1, 23),
    count=st.sampled_from([0, 1, 7, 45]),
    epochs=st.sampled_from([70, 33, 2, 0]),
    batch_size=st.sampled_from([1, 2, 5, 30]),
    lam=st.sampled_from([0.0, 0.3]),
    tau0=st.sampled_from([None, 40.0]),
    method=st.sampled_from([{}, {"momentum": 0.8}, {"adam": True}]),
)
def test_equals_the_plain_loop(points, count, epochs, batch_size, lam, tau0, method):
    x, t = draw(default_rng(points), points)
    arguments = bumps(x, count), t, 0.1 / batch_size / (count + 1), epochs
    options = {"start": np.cos(np.arange(count + 1)), "penalised": np.arange(count + 1) > 0}
    ours, theirs = default_rng(2), default_rng(2)
    run = train_sgd(*arguments, ours, batch_size, lam, tau0, **options, **method)
    expected = plain_sgd(*arguments, theirs, batch_size, lam, tau0, **options, **method)
    np.testing.assert_allclose(run.path, expected, rtol=0, atol=1e-12)
    assert not run.diverged
    assert ours.random() == theirs.random()


def test_a_run_of_several_stretches_carries_its_velocity_over():
    arguments = bumps(draw(default_rng(4))[0], 17), T, 0.01, 300
    run = train_sgd(*arguments, default_rng(0), momentum=0.9)
    expected = plain_sgd(*arguments, default_rng(0), momentum=0.9)
    np.testing.assert_allclose(run.path, expected, rtol=0, atol=1e-12)


def test_batches_walk_each_permutation():
    run = train_sgd(LINE, T, 0.01, 2, default_rng(3), batch_size=7)
    rng = default_rng(3)
    order = [*rng.permutation(30), *rng.permutation(30)]
    batches = [run.batch(update) for update in range(10)]
    assert [len(batch) for batch in batches] == [7, 7, 7, 7, 2] * 2
    assert list(np.concatenate(batches)) == list(run.order) == order
    with pytest.raises(ValueError, match="no update 10"):
        run.batch(10)


@pytest.mark.parametrize(("eta", "size", "lam"), [(0.065, 30, 0), (3, 1, 0), (0.06, 30, 5)])
def test_divergence_stops_at_the_first_step_past_the_bound(eta, size, lam):
    run = train_sgd(LINE, T, eta, 2000, default_rng(0), size, lam)
    norms = np.linalg.norm(run.path, axis=1)
    assert run.diverged
    assert norms[:-1].max() <= 1e6 * (1 + distances(LINE, np.zeros((1, 2)), lam)[0]) < norms[-1]
    epochs = -(-(len(norms) - 1) // run.updates_per_epoch)
    expected = plain_sgd(LINE, T, eta, epochs, default_rng(0), size, lam)[: len(norms)]
    np.testing.assert_allclose(run.path, expected, rtol=1e-9)


@pytest.mark.parametrize("adam", [False, True])
def test_an_absurd_step_leaves_a_finite_path(adam):
    run = train_sgd(LINE, T, 1e308, 100, default_rng(0), lam=1.0, adam=adam)
    assert run.diverged
    assert run.path.tolist() == [[0, 0]]


def test_large_weights_and_unstable_rest_are_not_divergence():
    assert not train_sgd(LINE, 1e12 * T, 0.1, 100, default_rng(0)).diverged
    assert not train_sgd(LINE, T, 0.1, 100, default_rng(0), start=[1e9, 0]).diverged
    resting = train_sgd(LINE, 0 * T, 1e30, 100, default_rng(0))
    assert not resting.diverged
    assert not resting.path.any()


@pytest.mark.parametrize(("N", "M"), [(0, 2), (30, 0), (0, 0)])
def test_no_points_or_no_weights(N, M):
    run = train_sgd(LINE[:N, :M], T[:N], 0.1, 10, default_rng(0), lam=1.0)
    assert run.path.shape == (10 * N + 1, M)
    assert not run.diverged


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"eta": np.nan}, "eta"),
        ({"lam": -1}, "lam"),
        ({"epochs": 1.5}, "epochs"),
        ({"epochs": 10**7}, "limit of 50,000,000"),
        ({"batch_size": 0}, "batch_size"),
        ({"tau0": 0}, "tau0"),
        ({"momentum": 1}, "momentum"),
        ({"start": [0]}, "2 weights"),
    ],
)
def test_bad_settings_are_named(setting, cause):
    with pytest.raises(ValueError, match=cause):
        train_sgd(LINE, T, rng=default_rng(0), **{"eta": 0.1, "epochs": 1} | setting)


def test_a_long_run_can_be_cancelled_early():
    def cancel(done):
        assert done < 0.1
        raise Cancelled

    with watched_by(cancel), pytest.raises(Cancelled):
        train_sgd(PHI, T, 0.01, 3000, default_rng(0), adam=True)
