import ast
import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg_gui.experiment.changes import changed
from linreg_gui.experiment.fit import fit_of
from linreg_gui.experiment.imported import imported, start_named
from linreg_gui.experiment.points import Points
from linreg_gui.experiment.refusal import Refusal
from linreg_gui.experiment.shared_settings import BASES, PENALTIES
from linreg_gui.shell.export.script import python_script

RUNNING = start_named("running")
NEARLY_SINGULAR = {"penalty.lam": 0, "basis.size": 40}


def assert_reproduced(experiment, case, unique=True):
    exec(script := python_script(experiment), names := {"print": lambda *_: None})
    assert ("rounding decides" in script) == (case == NEARLY_SINGULAR)
    fit = fit_of(experiment)
    size = np.abs(fit.design.targets).max()
    assert_allclose(names["Phi"], fit.design.rows, rtol=1e-13, atol=1e-13, err_msg=str(case))
    assert_allclose(names["y"], fit.predictions, rtol=0, atol=1e-8 * size, err_msg=str(case))
    if unique:
        tolerance = 1e-7 * np.abs(fit.weights).max(initial=0)
        assert_allclose(names["w"], fit.weights, rtol=0, atol=tolerance, err_msg=str(case))
    return names


def far_table():
    rng = np.random.default_rng(1)
    x = rng.uniform(0, 1800, (40, 1))
    sigmas = rng.uniform(0.5, 2, 40)
    t = 300 + 20 * np.sin(x / 300) + rng.normal(0, sigmas)[:, None]
    return imported(Points(x + 1e4, t, sigmas=sigmas))


@pytest.mark.parametrize("kind", BASES)
@pytest.mark.parametrize("penalty", PENALTIES)
def test_every_basis_and_switch(kind, penalty):
    paths = ("basis.bias", "basis.standardised", "basis.weighted", "penalty.bias")
    for start, switches in itertools.product(
        (RUNNING, far_table()), itertools.product((True, False), repeat=len(paths))
    ):
        case = dict(zip(paths, switches, strict=True))
        case |= {"basis.kind": kind, "basis.size": 4, "penalty.kind": penalty, "penalty.lam": 0.3}
        assert_reproduced(changed(start, case), case)


@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize(
    "case",
    [
        {"basis.centres": [0.3, 0.3, 0.3, -1, 1, 0, 50]},
        {"generator.count": 5, "basis.size": 12},
        {"generator.count": 1, "basis.standardised": True},
        {"basis.kind": "haar", "basis.size": 40},
        {"basis.kind": "polynomial", "basis.size": 9, "generator.count": 10},
        {"points": Points.of([1, 1, 1], [0, 1, 2]), "basis.kind": "polynomial"},
        {"basis.size": 0},
        {"basis.size": 0, "basis.bias": False},
        NEARLY_SINGULAR,
        {"penalty.lam": 1e6},
    ],
)
def test_degenerate_models(case, penalty):
    for bias in (True, False):
        experiment = changed(RUNNING, case | {"penalty.kind": penalty, "penalty.bias": bias})
        # The lasso may share a weight between twins in any way.
        names = assert_reproduced(experiment, case, unique=penalty != "lasso")
        if penalty == "lasso":
            mask, weights = fit_of(experiment).design.penalised, fit_of(experiment).weights
            assert np.abs(names["w"][mask]).sum() == pytest.approx(np.abs(weights[mask]).sum())


@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize("name", ["diabetes", "longley", "co2"])
def test_real_tables(name, penalty):
    assert_reproduced(changed(start_named(name), {"penalty.kind": penalty}), name)


def test_columns_that_are_switched_off_stay_out():
    names = assert_reproduced(changed(start_named("diabetes"), {"columns.off": [0, 4]}), "off")
    assert names["X"].shape == (442, 8)


def test_names_stay_text_and_only_numpy_and_scipy_are_needed():
    labels = ['"); import os #', "'''\"\"\"\nraise SystemExit\\"]
    data = np.arange(3.0)[:, None]
    experiment = imported(Points(data, data**2, (labels[0],), (labels[1],), credit=labels[1]))
    assert assert_reproduced(experiment, "names")["names"] == labels
    nodes = ast.walk(ast.parse(python_script(experiment)))
    imports = [ast.unparse(n) for n in nodes if isinstance(n, ast.Import | ast.ImportFrom)]
    assert imports == ["import numpy as np", "import scipy"]


def test_no_points_are_refused():
    with pytest.raises(Refusal, match="no points"):
        python_script(changed(RUNNING, {"points": RUNNING.points.emptied()}))
