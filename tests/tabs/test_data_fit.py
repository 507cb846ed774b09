import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from linreg_gui.experiment.changes import changed
from linreg_gui.experiment.design import design_of
from linreg_gui.experiment.imported import imported
from linreg_gui.experiment.points import Points
from linreg_gui.tabs.catalogue import edited, model_of
from tests.core.running import bumps, truth
from tests.driver import LEFT, PLAIN, RIGHT

from .situations import columns, table


def independent_fit(experiment):
    x, t = experiment.points.inputs[:, 0], experiment.points.targets[:, 0]
    return np.linalg.lstsq(bumps(x), t)[0]


def test_opens_on_the_running_example(lab):
    assert lab.table("Points")[0, :2] == pytest.approx([0.8861, 0.7885], abs=5e-5)
    weights = [-2.4485, 2.1452, 0.6118, 0.7357, 1.3243, 1.8126, 1.9978, 1.9962]
    assert lab.table("Weights", "w") == pytest.approx(weights, abs=5e-5)
    shown = {readout.label: readout.text for readout in lab.stage.footer.readouts}
    assert (shown["Training RMS"], shown["Error Eᴅ"]) == ("0.1549", "0.3599")
    curve = lab.layer("data.fit")
    assert np.sqrt(np.mean((curve.ys - truth(curve.xs)) ** 2)) == pytest.approx(0.0772, abs=5e-5)
    assert lab.layer("basis.parts").ys.sum(axis=0) == pytest.approx(curve.ys)


def test_the_fit_follows_a_point_during_the_drag_and_the_axes_stand_still(lab):
    before, axes = lab.experiment, lab.canvas.plots["weights"].y_axis
    start, end = lab.handle("data.points", 3), lab.pixel("data", -0.7, 1.2)
    lab.drag(start, end, steps=5, release=False)
    assert lab.table("Points")[3, :2] == pytest.approx([-0.7, 1.2], abs=0.02)
    assert lab.layer("weights.bars").ys == pytest.approx(independent_fit(lab.experiment))
    assert lab.canvas.plots["weights"].y_axis == axes
    lab.drag(end, end)
    assert lab.canvas.plots["weights"].y_axis != axes
    after = lab.experiment
    lab.undo()
    assert lab.experiment == before
    lab.redo()
    assert lab.experiment == after


def test_click_adds_right_click_deletes_and_a_drag_sprays(lab):
    at = lab.pixel("data", -0.5, 1.0)
    lab.click(at)
    assert len(lab.experiment.points) == 31
    assert (lab.handle("data.points", 30) - at).manhattanLength() == 0
    lab.click(at, RIGHT)
    assert len(lab.experiment.points) == 30
    lab.drag(at, at + QPoint(100, 0), steps=5)
    assert len(lab.experiment.points) == 36
    lab.undo()
    assert len(lab.experiment.points) == 30


def test_points_can_be_chosen_moved_added_and_deleted_from_the_keyboard(lab):
    x, t = lab.table("Points")[:, :2].T
    second = np.argsort(x)[1]
    lab.canvas.setFocus()
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_N, Qt.Key.Key_Up):
        lab.key(key)
    assert np.flatnonzero(lab.table("Points")[:, 1] > t).tolist() == [second]
    lab.key(Qt.Key.Key_Delete)
    assert lab.table("Points")[:, 0] == pytest.approx(np.delete(x, second))
    lab.key(Qt.Key.Key_A)
    assert len(lab.experiment.points) == 30


def test_centres_and_the_width_are_dragged_in_the_units_of_a_table(lab):
    lab.load(table(np.linspace(1000, 2000, 50), np.sin(np.arange(50) / 9)))
    lab.drag(lab.handle("basis.centres", 3), lab.pixel("basis", 1600, 0))
    assert lab.experiment.basis.centres[3] == pytest.approx(0.2, abs=0.01)
    lab.drag(lab.handle("basis.width"), lab.pixel("basis", 1800, 0))
    assert lab.experiment.basis.width == pytest.approx(0.4, abs=0.02)
    lab.type("basis.size", "5")
    assert lab.experiment.basis.centres is None


def test_degree_nine_passes_through_ten_points_and_overfits(lab):
    lab.example("sin 2πx: a cubic")
    cubic = lab.readout("Test RMS")
    lab.example("sin 2πx: degree 9")
    assert lab.readout("Training RMS") < 1e-9
    assert lab.readout("Test RMS") > 2 * cubic


def test_four_typed_points_give_the_normal_equations_of_the_homework(lab):
    lab.set({"points": Points.of([0, 1, 2, 3], [1, 3, 2, 5])})
    lab.example("A straight line")
    assert lab.table("ΦᵀΦ").tolist() == [[4, 6], [6, 14]]
    assert lab.table("Φᵀt", "Φᵀt").tolist() == [11, 22]


def test_a_typed_table_also_gives_them_in_its_own_units(lab):
    lab.load(table([0, 1, 2, 3], [1, 3, 2, 5]))
    assert lab.table("ΦᵀΦ, table's units").tolist() == [[4, 6], [6, 14]]
    assert lab.table("Φᵀt, table's units", "Φᵀt").tolist() == [11, 22]


def test_years_give_an_exact_cubic(lab):
    x = np.arange(1990.0, 2021)
    lab.load(table(x, (x - 2005) ** 3 / 100))
    lab.set({"basis.kind": "polynomial", "basis.size": 3})
    assert lab.readout("Training RMS") < 1e-13
    in_years = np.array([-(2005**3), 3 * 2005**2, -3 * 2005, 1]) / 100
    assert lab.table("Weights", "in the table's units") == pytest.approx(in_years, rel=1e-12)


def test_a_line_far_from_the_origin(lab):
    i = np.arange(10)
    lab.load(table(4155915305 + 200 * i, 2 + i / 2))
    assert lab.table("Weights", "in the table's units")[1] == pytest.approx(0.0025, rel=1e-14)
    labels = lab.canvas.plots["data"].surround.tick_labels()[0]
    assert len(set(labels)) == len(labels) >= 2


def test_weights_that_the_data_do_not_fix(lab):
    lab.load(table([1, 1, 1], [0, 1, 2]))
    lab.set({"basis.size": 3})
    assert lab.table("Points")[:, 2] == pytest.approx(1)
    assert "not determined" in lab.notes


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_a_free_bias_moves_the_curve_with_the_targets(lab, penalty):
    lab.set({"penalty.kind": penalty, "penalty.bias": False})
    before, points = lab.layer("data.fit").ys, lab.experiment.points
    lab.set({"points": Points.of(points.inputs, points.targets + 1000)})
    assert lab.layer("data.fit").ys - before == pytest.approx(1000, abs=1e-9)


def test_keep_leaves_a_ghost(lab):
    curve = lab.layer("data.fit").ys
    lab.press("Keep curve")
    lab.slide("basis.size", 0.1)
    assert lab.layer("data.kept").ys[:-1] == pytest.approx(curve)
    lab.press("Clear kept")
    assert not lab.layer("data.kept").xs.size


def test_dates_stay_dates_on_the_axis(lab):
    x = np.linspace(2012.01, 2012.84, 40)
    lab.load(imported(Points(x[:, None], np.sin(9 * x)[:, None], ("day",), ("bikes",), (0,))))
    assert "Jul 2012" in lab.canvas.plots["data"].surround.tick_labels()[0]


@pytest.mark.parametrize("view", ["data.fit", "data.likelihood", "sgd.modes", "lasso.path"])
def test_centred_powers_without_a_bias_gain_a_constant_in_the_units_of_the_table(view):
    x = np.linspace(3, 9, 12)
    basis = {"basis.kind": "polynomial", "basis.size": 2, "basis.bias": False}
    experiment = edited(table(x, np.sin(x)), basis | {"basis.standardised": True})
    weights = model_of(view).run(experiment).result.tables["Weights"]
    shown, in_units = np.hsplit(weights.values, 2)
    assert weights.rows[0] == "constant"
    assert np.isnan(shown[0]).all()
    assert np.vander(x, 3, True) @ in_units == pytest.approx(design_of(experiment).Phi @ shown[1:])


def test_a_bias_that_would_dwarf_the_other_bars_is_cut_short_and_says_so(lab):
    x, plot = np.arange(10.0), lab.canvas.plots["weights"]
    for offset, cut_short in ((1000, True), (5, False)):
        lab.load(table(x, offset + x))
        lab.example("A straight line")
        assert (lab.readout("Bias w₀") > plot.y_axis.high) == cut_short
        assert ("cut short" in plot.title) == cut_short
        lab.hover(lab.pixel("weights", 0, offset / 1000))
        assert lab.layer("weights.value").texts[0].startswith(f"w₀: {offset + 4.5}")


def test_a_gesture_on_the_picture_of_a_table_that_has_just_gone_changes_nothing(lab):
    start = lab.experiment
    lab.load(changed(columns(1, 2), {"columns.target": 1}))
    point, viewport = lab.handle("data.points"), lab.canvas.viewport()
    lab.store.undo()
    for at in (point, lab.canvas.plots["data"].box.scenePos().toPoint() + QPoint(3, 3)):
        for kind, step in (("MouseButtonPress", 0), ("MouseMove", 30), ("MouseButtonRelease", 30)):
            place = QPointF(at + QPoint(step, 0))
            event = QMouseEvent(getattr(QEvent.Type, kind), place, place, LEFT, LEFT, PLAIN)
            QApplication.sendEvent(viewport, event)  # at once, before the new picture can arrive
    assert lab.experiment == start
