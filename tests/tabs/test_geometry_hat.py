import numpy as np
import pytest

from linreg_gui.experiment.fit import fit_of

from ..core.running import PHI, X
from .situations import running, situations


@pytest.fixture
def lab(lab):
    lab.show("geometry.hat")
    return lab


def test_opens_on_the_shared_model(lab):
    Phi = PHI[np.argsort(X)]
    assert lab.table("P") == pytest.approx(Phi @ np.linalg.pinv(Phi), abs=1e-12)
    assert lab.readout("Trace of P") == pytest.approx(8)
    errors = lab.readout("Training RMS"), lab.readout("True RMS")
    assert errors == pytest.approx((0.1549, 0.0772), abs=5e-5)


def test_extra_columns_never_raise_the_training_error(lab):
    lab.example("21 more bumps")
    assert "numerically singular" in lab.notes
    assert len(lab.table("Errors")) == 30
    assert (np.diff(lab.table("Errors", "training RMS")) <= 0).all()
    assert lab.readout("True RMS") > lab.table("Errors", "true RMS")[8]
    rest = lab.table("I − P")
    assert rest @ rest == pytest.approx(rest, abs=1e-13)
    assert lab.table("Checks", "value")[:4].max() < 1e-13


def test_the_cursor_takes_columns_away(lab):
    lab.drag(lab.handle("errors.columns"), lab.pixel("errors", 1, 1))
    assert lab.table("P") == pytest.approx(np.full((30, 30), 1 / 30))
    assert lab.layer("data.fit").ys == pytest.approx(lab.experiment.points.targets.mean())


def test_hovering_on_an_entry_lights_its_two_points(lab):
    lab.hover(lab.pixel("hat", 29.5 / 30, 29.5 / 30))
    assert lab.layer("data.lit").xs.tolist() == [X.min(), X.max()]


def test_a_lone_point_has_full_leverage(lab):
    lab.example("One point decides")
    assert np.sort(lab.table("Points", "leverage")) == pytest.approx([0.1] * 10 + [1])
    assert np.isnan(lab.readout("Left-out RMS"))


@pytest.mark.parametrize("name", ["standardised and weighted", "four inputs, three targets"])
def test_projects_to_the_shared_fit(lab, name):
    lab.load(situations()[name])
    assert lab.table("Points", "y") == pytest.approx(fit_of(lab.experiment).predictions)


def test_many_points_give_a_small_matrix_and_the_whole_trace(lab):
    lab.load(running({"generator.count": 3000}))
    assert lab.table("P").shape == (120, 120) and "120 of the 3,000" in lab.notes
    assert lab.readout("Trace of P") == pytest.approx(8)
