from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import chi2

from linreg_gui.experiment.imported import imported
from linreg_gui.experiment.points import Points
from linreg_gui.tabs.catalogue import edited, model_of

from .situations import running, situations

WEIGHTING = {"data.noise.question": "weighting"}


@pytest.fixture
def lab(lab):
    lab.show("data.noise")
    return lab


def result_of(experiment, changes):
    outcome = model_of("data.noise").run(edited(experiment, changes), with_tables=True)
    assert not outcome.problem
    return outcome.result


def bumps(x):
    return np.column_stack([x**0, np.exp(-8 * (x[:, None] - np.linspace(-1, 1, 7)) ** 2)])


def test_the_estimate_falls_short_by_the_share_of_weights(lab):
    lab.example("σ²ᴍʟ falls short")
    assert lab.readout("(N − M)/N × σ²") == pytest.approx(22 / 30 * 0.04)
    _, _, exact, standard_error = lab.table("Summary", "value")
    assert exact == pytest.approx(22 / 30 * 0.04)
    assert abs(lab.readout("Mean σ²ᴍʟ") - exact) < 3 * standard_error < 0.002
    assert lab.layer("histogram.bars").ys.sum() == 200
    law, width = lab.layer("histogram.law"), lab.result.answer.bin_width
    assert law.ys == pytest.approx(200 * width * chi2.pdf(law.xs, 22, scale=0.04 / 30))


def test_the_playhead_picks_a_data_set_and_its_estimate(lab):
    lab.set({"data.noise.step": 17})
    x, t = (lab.table("Newest data set", name) for name in "xt")
    assert x == pytest.approx(lab.experiment.points.inputs[:, 0])
    estimates = lab.table("Estimates", "σ²ᴍʟ")
    assert len(estimates) == 17
    assert estimates[-1] == pytest.approx(np.linalg.lstsq(bumps(x), t)[1][0] / 30)


def test_both_fits_under_uneven_noise_match_a_direct_calculation(lab):
    lab.example("Uneven noise")
    e = lab.result.ensemble
    sigmas, truth = 0.05 + 0.3 * np.abs(e.x), lambda x: np.sin(3 * x) + x**2 / 2
    assert np.std(e.noise / sigmas) == pytest.approx(1, abs=0.03)
    for label, trust in (("Unweighted error", sigmas**0), ("Weighted error", 1 / sigmas)):
        W = np.linalg.lstsq(bumps(e.x) * trust[:, None], ((truth(e.x) + e.noise) * trust).T)[0]
        error = np.mean(((bumps(e.grid) @ W).T - truth(e.grid)) ** 2)
        assert lab.readout(label) == pytest.approx(error)


def test_weighting_misses_less_at_every_x(lab):
    lab.example("Weighting pays")
    plain, weighted = lab.layer("miss.exact").ys
    assert (weighted < plain).all()
    assert lab.table("RMS of y − h", "weighted") == pytest.approx(weighted, rel=0.15)
    assert lab.readout("Weighted error") < lab.readout("Unweighted error") / 4


@pytest.mark.parametrize("noise", ["laplace", "skewed", "outliers", "varying"])
def test_the_exact_expectation_holds_for_any_noise_and_a_wrong_model(noise):
    changes = {"data.noise.sets": 2000, "data.noise.inside": False, "basis.size": 4}
    result = result_of(running({"generator.noise": noise}), changes)
    _, _, exact, standard_error = result.tables["Summary"].values[:, 0]
    assert abs(result.answer.mean - exact) < 4 * standard_error
    assert result.answer.law[1] is None


def test_dependent_columns_count_once():
    result = result_of(running(), {"basis.centres": [0.0] * 7})
    assert result.answer.shrunk == pytest.approx(28 / 30 * 0.04)
    assert "M counts as 2" in " ".join(result.notes)


def test_even_noise_is_varied_and_a_table_keeps_its_own_levels():
    stretched = result_of(running(), WEIGHTING)
    assert stretched.ensemble.levels == pytest.approx(0.05 + 0.3 * np.abs(stretched.ensemble.x))
    assert "here it is varied" in " ".join(stretched.notes)
    x = np.arange(1.0, 11)
    table = imported(replace(Points.of(x, x**2), sigmas=x / 10))
    assert result_of(table, WEIGHTING).ensemble.levels == pytest.approx(x / 10)


def test_weighting_copes_with_awkward_data():
    silent = {"generator.noise": "varying", "generator.sigma_formula": "abs(x) + x"}
    for name, start in {**situations(), "σ(x) = 0 on the left": running(silent)}.items():
        for step in (0, None):
            result = result_of(start, WEIGHTING | {"data.noise.step": step})
            assert np.isfinite(result.answer.errors).all(), name


def test_fits_too_large_to_square_are_refused():
    noise = {"generator.noise": "varying", "generator.sigma_formula": "exp(40x)"}
    wild = running(noise | {"generator.high": 5.0, "basis.width": 0.01})
    assert "too large to square" in model_of("data.noise").run(wild).problem
    assert np.isfinite(result_of(wild, WEIGHTING | {"basis.width": 0.25}).answer.errors).all()
