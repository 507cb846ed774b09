import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from pytest import approx
from scipy.spatial.distance import cdist
from sklearn.linear_model import Ridge

from linreg_gui.experiment.imported import imported, points_from
from linreg_gui.experiment.tables import choose_columns, read_table
from tests.driver import LEFT, PLAIN

from .situations import columns


@pytest.fixture
def inputs(lab):
    lab.show("multi.inputs")
    return lab


def assert_is_ridge_on_gaussians(lab):
    middle, scale = lab.table("Mapping").T
    points, templates = lab.table("Points"), lab.table("Templates")

    def answers(places):
        distances = cdist((places - middle) / scale, templates[1:, :2], "sqeuclidean")
        return np.exp(-distances / (2 * lab.settings.width**2))

    ridge = Ridge(alpha=lab.settings.lam).fit(answers(points[:, :2]), points[:, 2])
    assert templates[:, 2] == approx([ridge.intercept_, *ridge.coef_])
    y = lab.readout("y at the probe")
    assert y == approx(ridge.predict(answers(lab.result.probe[None]))[0])
    assert y == approx(lab.readout("Bias w₀") + lab.layer("shares.shares").ys.sum())

    heat = lab.layer("map.fit")
    rows, cells = heat.values.shape
    cell = [np.interp(40.5, [0, cells], heat.xs), np.interp(50.5, [0, rows], heat.ys)]
    drawn = heat.values[50, 40] + np.mean(lab.result.region.t_span)
    assert drawn == approx(ridge.predict(answers(np.array([cell])))[0])


def test_the_cities_are_labelled_as_simulated_and_leave_the_data_alone(inputs):
    points = inputs.experiment.points
    assert "simulated" in inputs.notes and "simulated" in inputs.canvas.plots["map"].title
    assert_is_ridge_on_gaussians(inputs)
    inputs.drag(inputs.handle("map.centres", 6), inputs.pixel("map", -122, 37.5))
    assert inputs.result.centres[6] == approx([-122, 37.5], abs=0.1)
    assert_is_ridge_on_gaussians(inputs)
    assert inputs.experiment.points is points
    inputs.press("Back to the grid")
    assert inputs.result.centres[6, 1] == approx(inputs.result.centres[7, 1])


def test_a_template_gives_its_whole_weight_at_its_centre(inputs):
    inputs.drag(inputs.handle("map.probe"), inputs.handle("map.centres", 8))
    weight, answer, share = inputs.table("Templates")[9, 2:]
    assert answer == approx(1, abs=1e-3) and share == approx(weight, rel=1e-3)


def test_the_count_of_bumps_grows_as_a_power(inputs):
    inputs.type("multi.inputs.per_input", "5")
    assert len(inputs.result.centres) == 25
    assert inputs.table("Bumps needed", "kᴰ")[:4] == approx([5, 25, 125, 625])
    assert inputs.readout("Bumps for D = 10") == 9_765_625


def test_the_surface_turns(inputs):
    inputs.example("The surface in 3-D")
    before, at = inputs.layer("surface.fit").xs, inputs.pixel("surface", 0, 0)
    inputs.drag(at, at + QPoint(50, 0))
    assert inputs.settings.yaw == approx(type(inputs.settings)().yaw + 20, abs=0.5)
    assert not np.allclose(inputs.layer("surface.fit").xs, before)


def test_any_two_columns_can_be_chosen(inputs):
    inputs.load(columns(4, 3))
    inputs.set({"multi.inputs.across": 3, "columns.target": 2})
    points = inputs.experiment.points
    assert inputs.table("Points")[:, :2] == approx(points.inputs[:, [3, 1]])
    assert inputs.table("Points")[:, 2] == approx(points.targets[:, 2])
    assert not inputs.layer("map.sea").xs.size
    assert_is_ridge_on_gaussians(inputs)


@pytest.mark.parametrize("names", [["longitude", "latitude"], ["latitude", "longitude"]])
def test_measured_temperatures_land_on_the_map(inputs, public_data, names):
    table = read_table(public_data / "papers" / "west_coast_temperature.csv")
    inputs.load(imported(points_from(choose_columns(table, names, ["temp_c"]), "stations")))
    assert not inputs.notes
    assert inputs.canvas.plots["map"].x_axis.label == "longitude"
    assert inputs.layer("map.sea").xs.size
    assert_is_ridge_on_gaussians(inputs)
    assert inputs.readout("Training RMS") < 0.6 * inputs.experiment.points.targets.std()


def test_a_drag_stops_when_a_late_result_takes_the_map_away(inputs):
    lab = inputs
    lab.set({"multi.inputs.per_input": 7})
    start = lab.handle("map.centres", 44)
    lab.store.edit({"multi.inputs.per_input": 3, "multi.inputs.solid": True})
    QTest.mousePress(lab.canvas.viewport(), LEFT, PLAIN, start)
    lab.settle()
    before = lab.experiment
    QTest.mouseMove(lab.canvas.viewport(), start + QPoint(30, -30))
    QTest.mouseRelease(lab.canvas.viewport(), LEFT)
    assert lab.experiment == before
