import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from linreg_gui.experiment.document import Scene
from linreg_gui.shell.offscreen import OffscreenStage
from linreg_gui.tabs.model import ViewModel
from tests.driver import LEFT, PLAIN, RIGHT, array_of

from .rendering import frames_of, unlike


def choose(lab, item):
    lab.window.menus.actions[item].trigger()
    return QApplication.activeModalWidget()


def confirm(dialog):
    QTest.keyClick(dialog, Qt.Key.Key_Return)


def name_the_file(path):
    """Returns the name that was suggested."""
    dialog = QApplication.activeModalWidget()
    assert isinstance(dialog, QFileDialog)
    assert dialog.windowModality() == Qt.WindowModality.WindowModal
    suggested, field = dialog.selectedFiles()[0], dialog.focusWidget()
    field.setText(str(path))
    QTest.keyClick(field, Qt.Key.Key_Return)
    return suggested


def finish(lab):
    """Returns the window's message. No stage or dialog may be left behind."""
    lab.wait_until(lambda: not lab.window.exporting.actions.work.busy)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [w for w in QApplication.topLevelWidgets() if isinstance(w, OffscreenStage)]
    assert QApplication.activeModalWidget() is None
    return lab.window.banner.label.text()


def set_size(dialog, width, height):
    for side, length in zip(dialog.sides, (width, height), strict=True):
        side.setValue(length)


def test_the_file_matches_the_screen_which_stays_as_it_was(lab, tmp_path):
    lab.window.set_theme(replace(lab.window.theme, dark=True, scale=1.15))
    lab.set({"data.fit.hidden": ["weights", "data.truth"]})
    at, notches = QPointF(lab.pixel("data", 0.3, 0.5)), QPoint(0, 480)
    phase, nothing = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
    wheel = QWheelEvent(at, at, QPoint(), notches, nothing, PLAIN, phase, False)
    home = array_of(lab.canvas.grab().toImage())
    QApplication.sendEvent(lab.canvas.viewport(), wheel)
    screen, experiment = array_of(lab.canvas.grab().toImage()), lab.experiment

    dialog = choose(lab, "Export picture")
    set_size(dialog, lab.stage.width(), lab.stage.height())
    confirm(dialog)
    assert name_the_file(tmp_path / "figure").endswith("data.fit.png")
    assert "figure.png" in finish(lab)
    (picture,) = frames_of(tmp_path / "figure.png")
    assert unlike(picture[: len(screen)], screen) == 0 < unlike(home, screen)

    QTest.mouseClick(lab.window.banner.buttons["Close"], LEFT)
    lab.settle()
    assert np.array_equal(array_of(lab.canvas.grab().toImage()), screen)
    assert lab.experiment is experiment


def test_the_clipboard_takes_a_picture_and_a_script(lab):
    width = lab.stage.width()
    lab.key(Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    assert "clipboard" in finish(lab)
    assert QApplication.clipboard().image().width() == 2 * width
    choose(lab, "Copy as Python")
    finish(lab)
    exec(QApplication.clipboard().text(), names := {})
    assert names["w"] == pytest.approx(lab.result.weights)
    QApplication.clipboard().clear()


def test_a_right_click_exports_that_plot(lab, tmp_path):
    lab.click(lab.pixel("weights", 3, -1), RIGHT)
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(menu.actions()[-1]).center())
    assert name_the_file(tmp_path / "weights.csv").endswith("data.fit.weights.csv")
    finish(lab)
    lines = (tmp_path / "weights.csv").read_text("utf-8").splitlines()[1:]
    assert {line.split(",")[0] for line in lines} == {"weights"}


def test_a_sweep_is_checked_and_then_computed_on_a_worker(lab, tmp_path, monkeypatch):
    threads, run = set(), ViewModel.run
    monkeypatch.setattr(
        ViewModel, "run", lambda *given: threads.add(threading.current_thread()) or run(*given)
    )
    dialog = choose(lab, "Export animation or sweep")
    dialog.moving.setCurrentIndex(dialog.moving.findData("basis.size"))
    set_size(dialog, 320, 240)
    dialog.ends[1].setText("many")
    confirm(dialog)
    assert "two numbers" in dialog.error.text()
    dialog.ends[1].setText("2")
    confirm(dialog)
    name_the_file(tmp_path / "sweep.gif")
    finish(lab)
    assert len(frames_of(tmp_path / "sweep.gif")) == 3
    assert threads and threading.main_thread() not in threads


@pytest.mark.parametrize("item", ["Export animation or sweep", "Export lecture handout"])
def test_stopping_leaves_no_file(lab, tmp_path, item):
    lab.show("sgd.surface")
    scenes = (Scene(title="Descent", view="sgd.surface", experiment=lab.experiment),) * 100
    lab.store.commit(lab.store.document.model_copy(update={"scenes": scenes}))
    if not isinstance(dialog := choose(lab, item), QFileDialog):
        confirm(dialog)
    name_the_file(tmp_path / "long")
    actions = lab.window.exporting.actions
    lab.wait_until(lambda: actions.work.progress.isVisible() and actions.work.progress)
    choose(lab, "Copy picture")
    assert "still running" in lab.window.banner.label.text()
    QTest.mouseClick(actions.work.progress.stop_button, LEFT)
    assert "stopped" in finish(lab)
    assert not list(tmp_path.iterdir())


def test_refusals_go_to_the_banner(lab, tmp_path):
    choose(lab, "Export lecture handout")
    assert "no scenes" in finish(lab)
    choose(lab, "Export plotted numbers")
    name_the_file(tmp_path / "gone" / "numbers.csv")
    assert "folder does not exist" in finish(lab)
