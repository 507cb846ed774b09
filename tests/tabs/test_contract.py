"""What every view promises."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from linreg_gui.experiment.changes import declaration_of
from linreg_gui.experiment.document import Document
from linreg_gui.experiment.document_file import load_document, save_document
from linreg_gui.experiment.memory import forget
from linreg_gui.experiment.refusal import Refusal
from linreg_gui.experiment.settings import Choice, Number, Switch
from linreg_gui.shell.offscreen import OffscreenStage
from linreg_gui.tabs.catalogue import edited, model_of, settings_of, view_ids, with_example
from tests.driver import LEFT, array_of

from .situations import running, situations

pytestmark = pytest.mark.parametrize("view_id", view_ids())


def assert_sound(stage, case):
    """Computed, drawn and painted, with axes that can be read."""
    assert not stage.outcome.problem, f"{case}: {stage.outcome.problem}"
    result = stage.outcome.result
    assert 2 <= len(result.readouts) <= 5, case
    assert 1 <= len(stage.canvas.shown_plots()) <= 4, case
    for plot in stage.canvas.shown_plots():
        for axis in (plot.x_axis, plot.y_axis):
            assert np.isfinite([axis.low, axis.high]).all() and axis.low != axis.high, (case, axis)
        for labels in plot.surround.tick_labels() if plot.with_axes else ():
            assert len(set(labels)) == len(labels), (case, plot.name, labels)
    for name, table in result.tables.items():
        rows, columns = table.values.shape
        assert len(table.columns) in (0, columns) and len(table.rows) in (0, rows), (case, name)


def test_opens_full_and_unclipped_in_the_smallest_window(lab, view_id):
    before = lab.experiment
    lab.show(view_id)
    assert_sound(lab.stage, "defaults")
    assert lab.experiment is before
    assert lab.window.size() == QSize(1024, 700)
    assert not lab.window.page.sidebar.verticalScrollBar().isVisible()
    for plot in lab.canvas.shown_plots():
        assert any(layer.xs.size for layer in plot.layers.values()), plot.name
        assert plot.box.width() >= 110 and plot.box.height() >= 70, plot.name
    hint = lab.window.page.hint
    assert hint.heightForWidth(hint.width()) <= hint.height()
    for path in lab.stage.model.controls + lab.stage.model.more:
        for label in lab.control(path).findChildren(QLabel):
            assert not label.isVisible() or label.sizeHint().width() <= label.width(), path
    assert lab.window.page.sidebar.widget().width() <= lab.window.page.sidebar.viewport().width()


def test_copes_with_awkward_data(lab, view_id):
    lab.show(view_id)
    for name, experiment in situations().items():
        lab.load(experiment)
        assert_sound(lab.stage, name)


@pytest.mark.parametrize(
    "changes",
    [
        {"basis.weighted": True, "generator.sigma": 0},
        {"basis.kind": "polynomial", "basis.size": 60, "generator.high": 1e6},
    ],
)
def test_the_controls_work_on_a_model_that_is_refused(lab, view_id, changes):
    lab.load(running(changes))
    assert lab.stage.outcome.problem
    lab.show(view_id)
    sidebar = lab.window.page.sidebar
    for section in sidebar.sections.values():
        section.header.setChecked(True)
    for button in sidebar.buttons.values():
        lab.load(running(changes))
        QTest.mouseClick(button, LEFT)
    lab.load(running())
    assert_sound(lab.stage, changes)


def extremes(path, experiment):
    owner, name = declaration_of(path, settings_of)
    match owner.control(name):
        case Number() as number:
            kind = owner.model_fields[name].annotation
            # The shared N at its limit belongs to the benchmarks.
            limits = (number.low,) if path == "generator.count" else (number.low, number.high)
            span = [kind(value) for value in number.span_for(experiment)]
            return [(value, True) for value in span] + [(kind(value), False) for value in limits]
        case Choice() as choice:
            return [(value, True) for value in choice.options_for(experiment)]
        case Switch():
            return [(True, True), (False, True)]
    return []


def test_every_control_at_its_bounds(lab, view_id):
    """A slider's ends must work. A typed extreme may be refused, but never with an exception."""
    lab.show(view_id)
    model, start = model_of(view_id), running()
    for path in model.controls + model.more:
        for value, must_work in dict(reversed(extremes(path, start))).items():
            try:
                lab.load(edited(start, {path: value}))
            except Refusal:
                assert not must_work, (path, value)
                continue
            if must_work or not lab.stage.outcome.problem:
                assert_sound(lab.stage, f"{path} = {value}")


def test_each_example_is_one_undo_step(lab, view_id):
    lab.show(view_id)
    examples = model_of(view_id).examples
    assert len(examples) >= 2
    for example in examples:
        lab.load(running({"generator.seed": 5}))
        before = lab.experiment
        lab.example(example.name)
        assert_sound(lab.stage, example.name)
        assert example.replaces_data or lab.experiment.points is before.points
        if lab.experiment != before:
            lab.store.undo()
            assert lab.experiment == before
            lab.settle()
            assert lab.stale_pixels() == 0, example.name


def test_every_handle_moves_by_mouse_and_by_key_and_undoes(lab, view_id):
    lab.show(view_id)
    before = lab.experiment
    groups = [each for plot in lab.canvas.shown_plots() for each in plot.handles()]
    for handles in groups:
        name = f"{handles.plot.name}.{handles.name}"
        at = lab.handle(name, handles.xs.size // 2)
        middle = (handles.plot.box.scenePos() + handles.plot.box.rect().center()).toPoint()
        towards = QPoint(*(30 if to > 0 else -30 for to in (middle - at).toTuple()))
        lab.drag(at, at + towards)
        assert lab.experiment != before, name
        assert_sound(lab.stage, name)
        lab.undo()
        assert lab.experiment == before, name
    if groups:
        lab.canvas.setFocus()
        lab.key(Qt.Key.Key_Tab)
        for key in (Qt.Key.Key_Right, Qt.Key.Key_Up) * 3:
            lab.key(key, Qt.KeyboardModifier.ShiftModifier)
        assert lab.experiment != before


def test_a_drag_leaves_no_pixel_stale(lab, view_id):
    lab.show(view_id)
    for path, share in (("generator.sigma", 0.5), ("generator.low", 0.6)):
        lab.slide(path, share, release=False)
        assert lab.stale_pixels() == 0
        QTest.mouseRelease(lab.control(path).slider, LEFT)


def test_exports_a_picture_without_the_window(qapp, view_id):
    stage = OffscreenStage(view_id, QSize(960, 540))
    stage.show_or_refuse(stage.model.run(running()))
    pixels = array_of(stage.image())
    assert pixels.shape == (540, 960, 3)
    coloured = np.ptp(pixels, axis=2) > 60
    assert coloured[: stage.canvas.height()].sum() > 300
    assert all(formula for formula in stage.outcome.result.formulas)
    stage.deleteLater()


def test_what_is_saved_gives_the_same_numbers(view_id, tmp_path):
    model = model_of(view_id)
    for example in model.examples[-2:]:
        document = Document(experiment=with_example(running(), view_id, example))
        save_document(tmp_path / "work.linreg", document, view_id)
        loaded, opens_on = load_document(tmp_path / "work.linreg", settings_of)
        assert (loaded, opens_on) == (document, view_id)
        before = model.run(document.experiment).result.tables
        forget()
        for name, table in model.run(loaded.experiment).result.tables.items():
            np.testing.assert_array_equal(table.values, before[name].values)
