import threading
import weakref
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QSlider,
    QToolButton,
)

from core.progress import checkpoint
from linreg_gui.experiment.result import Role
from linreg_gui.shell import store
from linreg_gui.shell.application import Collector
from linreg_gui.shell.help import Help
from linreg_gui.tabs.catalogue import TABS, view_ids, views_of
from linreg_gui.theme import Theme
from tests.driver import LEFT, PLAIN
from tests.tabs.situations import columns, table

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_all_tabs_fit_the_smallest_window_and_open_on_their_first_view(lab):
    tabs = lab.window.tabs
    assert not any(arrow.isVisible() for arrow in tabs.findChildren(QToolButton))
    for index, tab in enumerate(TABS):
        QTest.mouseClick(tabs, LEFT, PLAIN, tabs.tabRect(index).center())
        lab.settle()
        assert lab.stage.model.id == views_of(tab)[0]
    assert lab.window.width() == 1024 and lab.store.undo_depth == 0


def test_a_slider_drag_is_one_undo_step_and_arrow_keys_move_by_one(lab):
    lab.slide("basis.size", 0.5)
    assert (lab.experiment.basis.size, lab.store.undo_depth) == (15, 1)
    slider = lab.control("basis.size").slider
    for key, size in ((Qt.Key.Key_Right, 16), (Qt.Key.Key_Left, 15), (Qt.Key.Key_Left, 14)):
        lab.key(key, widget=slider)
        assert lab.experiment.basis.size == size
    assert lab.control("basis.size").box.text() == "14"


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("basis.size", "900", "between 0 and 255"),
        ("basis.width", "wide", "Type a number"),
        ("generator.function", "sin(", "missing at the end"),
        ("generator.function", "1/x", "x = 0"),
        ("generator.function", "open('f')", ""),
    ],
)
def test_a_bad_value_gets_an_inline_message_and_the_last_good_one_stays(lab, path, text, cause):
    before = lab.experiment
    lab.type(path, text)
    error = lab.control(path).error
    assert error.isVisible() and cause in error.text()
    assert lab.experiment is before
    lab.type(path, "2")
    assert not error.isVisible() and lab.experiment != before


def test_a_decimal_comma_can_be_typed(lab):
    lab.type("basis.width", "0,4")
    assert lab.experiment.basis.width == 0.4


def test_noise_is_set_as_a_variance_or_as_a_precision(lab):
    lab.type("prior.beta", "0.01")
    assert lab.experiment.prior.beta == 100
    lab.window.menus.actions["Write noise as precision β"].trigger()
    control = lab.control("prior.beta")
    assert (control.title.text(), control.box.text()) == ("Noise precision β", "100")


def test_an_exception_shows_inline_and_is_logged_and_the_window_lives_on(lab, caplog):
    model = lab.stage.model
    lab.stage.model = replace(model, compute=lambda experiment, settings: 1 / 0)
    lab.set({"basis.size": 3})
    assert "ZeroDivisionError" in lab.notes and not lab.stage.footer.readouts
    assert "Traceback" in caplog.text
    caplog.clear()
    lab.stage.model = model
    lab.undo()
    assert lab.readout("Training RMS") == pytest.approx(0.1549, abs=1e-4) and not lab.notes


def test_long_work_shows_progress_and_gives_way_to_newer_work_or_to_stop(lab):
    model, threads = lab.stage.model, set()

    def endless(experiment, settings):
        threads.add(threading.current_thread())
        while experiment.basis.size == 3:
            checkpoint(0.5)
            threading.Event().wait(0.001)
        return model.compute(experiment, settings)

    lab.stage.model = replace(model, compute=endless)
    lab.store.edit({"basis.size": 3})
    lab.wait_until(lab.window.progress.isVisible)
    lab.set({"basis.size": 4})
    assert len(lab.result.weights) == 5 and not lab.window.progress.isVisible()
    lab.store.edit({"basis.size": 3})
    lab.wait_until(lab.window.progress.isVisible)
    QTest.mouseClick(lab.window.progress.stop_button, LEFT)
    lab.settle()
    assert "Stopped" in lab.notes
    assert threading.main_thread() not in threads


def turn_wheel(lab, at, notches):
    for _ in range(abs(notches)):
        turn = QPoint(0, 120 * int(np.sign(notches)))
        phase, none = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
        event = QWheelEvent(QPointF(at), QPointF(at), QPoint(), turn, none, PLAIN, phase, False)
        QApplication.sendEvent(lab.canvas.viewport(), event)
    lab.settle()


@pytest.mark.parametrize("notches", [-50, 50])
def test_the_wheel_zooms_within_bounds_on_a_log_axis_that_holds_an_exact_zero(lab, notches):
    lab.show("sgd.surface")
    lab.load(table([-1, 1], [-1, 1]))
    lab.set({"sgd.surface.eta": 0.5, "sgd.surface.batch": 2})
    assert lab.readout("Distance ‖w − w*‖") == 0
    plot = lab.canvas.plots["progress"]
    turn_wheel(lab, plot.geometry().center().toPoint(), notches)
    low, high = plot.box.viewRange()[1]
    assert high - low == pytest.approx(5 if notches < 0 else 1e-3)
    labels = plot.surround.tick_labels()[1]
    assert labels and len(set(labels)) == len(labels)
    lab.key(Qt.Key.Key_0, CONTROL)
    assert plot.box.viewRange() == [[0, 1], [0, 1]]


def test_garbage_waits_for_the_end_of_a_drag(lab):
    class Cycle:
        def __init__(self):
            self.itself = self

    collector, start = Collector(interval=1e3), lab.handle("data.points")
    lab.drag(start, start + QPoint(0, 20), release=False)
    garbage = [weakref.ref(Cycle()) for _ in range(2 * collector.threshold[0])]
    collector.check()
    assert garbage[0]() is not None
    QTest.mouseRelease(lab.canvas.viewport(), LEFT)
    collector.check()
    assert garbage[0]() is None


def test_a_click_on_the_legend_hides_a_layer(lab):
    plot = lab.canvas.plots["data"]
    (key,) = [box for layer, box in plot.surround.keys if layer.name == "truth"]
    lab.click((plot.pos() + key.center()).toPoint())
    assert not lab.layer("data.truth").isVisible()
    lab.undo()
    assert lab.layer("data.truth").isVisible()


def test_the_numbers_drawer_follows_and_copies_names_as_text(lab):
    lab.key(Qt.Key.Key_T, CONTROL)
    lab.load(columns(3, 1))
    drawer = lab.window.drawer
    drawer.names.setCurrentRow(list(lab.result.tables).index("Φ"))
    QTest.mouseClick(drawer.copy_button, LEFT)
    header, *rows = QApplication.clipboard().text().splitlines()
    assert header.split("\t")[:3] == ["bias", "<b>x</b>", "'=1+1"]
    assert np.array_equal(np.loadtxt(rows), lab.table("Φ"))
    assert lab.window.height() == 700


def test_theme_and_scale_keep_the_experiment_and_the_view(lab):
    lab.show("sgd.surface")
    lab.set({"sgd.surface.eta": 0.02})
    lab.key(Qt.Key.Key_D, CONTROL)
    lab.key(Qt.Key.Key_Equal, CONTROL)
    assert lab.stage.theme == Theme(dark=True, scale=1.15) and lab.settings.eta == 0.02
    assert lab.canvas.grab().toImage().pixelColor(2, 2).lightness() < 50


def luminance(colour):
    channels = np.array(colour.getRgbF()[:3])
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("dark", [False, True])
def test_text_contrast(dark):
    theme = Theme(dark)
    inks = [theme.colour(role) for role in (*Role, *range(10)) if role is not Role.GUIDE]
    chrome = [theme.colour(Role.INK), theme.surface("muted"), theme.surface("error")]
    for surface, colours in (("paper", inks + chrome), ("panel", chrome), ("note", chrome)):
        for ink in colours:
            low, high = sorted([luminance(ink), luminance(theme.surface(surface))])
            assert (high + 0.05) / (low + 0.05) >= 4.5, (surface, ink.name())


def test_controls_have_names_and_plots_have_descriptions(lab):
    for view_id in view_ids():
        lab.show(view_id)
        page = lab.window.page
        for kind in (QSlider, QComboBox, QLineEdit, QAbstractButton):
            for widget in filter(lambda each: each.isVisible(), page.findChildren(kind)):
                text = (
                    widget.text() if kind is QAbstractButton else widget.parent().accessibleName()
                )
                assert widget.accessibleName() or text, (view_id, widget)
        assert lab.canvas.accessibleDescription() and lab.stage.footer.accessibleDescription()


def test_the_help_key_explains_the_view(lab):
    lab.key(Qt.Key.Key_F1)
    assert lab.stage.model.about in lab.window.findChild(Help).about.text()


def test_undo_history_shares_a_table_and_bounds_its_copies(lab, monkeypatch):
    lab.load(table(np.arange(10_000), np.arange(10_000) % 7))
    points = lab.experiment.points
    monkeypatch.setattr(store, "HISTORY_BYTES", 3.5 * points.nbytes)
    for size in range(2, 7):
        lab.store.edit({"basis.size": size})
    assert lab.experiment.points is points and lab.store.undo_depth == 6
    for row in range(8):
        lab.store.edit({"points": lambda p, row=row: p.moved(row, 0, 9)})
    assert lab.store.undo_depth == 3


def test_other_sliders_get_their_new_ranges_when_a_drag_ends(lab):
    lab.show("geometry.solvers")
    column = lab.control("geometry.solvers.column").slider
    before = column.share
    lab.slide("basis.size", 0.9, release=False)
    assert lab.control("basis.size").box.text() == str(lab.experiment.basis.size)
    QTest.mouseRelease(lab.control("basis.size").slider, LEFT)
    assert column.share == pytest.approx(3 / lab.experiment.basis.size, abs=1e-3) != before
