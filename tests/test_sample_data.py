import json
from pathlib import Path

import numpy as np
import pytest

FOLDER = Path(__file__).parents[1] / "resources" / "data"
SAMPLES = json.loads((FOLDER / "samples.json").read_text(encoding="utf-8"))
SHAPES = {"co2": (521, 2), "engel": (235, 2), "longley": (16, 7), "diabetes": (442, 11)}


def table(name):
    return np.loadtxt(FOLDER / f"{name}.csv", delimiter=",", skiprows=1)


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_is_complete_and_credited(name):
    assert all(SAMPLES[name][key] for key in ("title", "point", "credit"))
    header = (FOLDER / f"{name}.csv").read_text(encoding="utf-8").splitlines()[0].split(",")
    assert table(name).shape == SHAPES.get(name, (11, 2))
    assert len(set(header)) == table(name).shape[1]
    assert np.isfinite(table(name)).all()


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_anscombes_sets_share_their_statistics(number):
    x, y = table(f"anscombe_{number}").T
    assert (x.mean(), x.var(ddof=1), y.mean().round(2)) == (9, 11, 7.5)
    assert y.var(ddof=1) == pytest.approx(4.125, abs=0.003)
    assert np.corrcoef(x, y)[0, 1] == pytest.approx(0.816, abs=0.001)
    assert np.polyfit(x, y, 1) == pytest.approx([0.5, 3], rel=1e-3)


def test_longley_gives_the_certified_weights():
    values = table("longley")
    centred = values - values.mean(axis=0)
    weights = np.linalg.lstsq(centred[:, :-1], centred[:, -1])[0]
    assert weights[[0, 5]] == pytest.approx([15.0618722713733, 1829.15146461355], rel=1e-8)
