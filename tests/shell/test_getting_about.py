"""Room in the window, and the keyboard's way around it."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.driver import LEFT, PLAIN
from tests.shell.file_gestures import CTRL, wait

Key = Qt.Key


def open_lesson(lab, title):
    lab.window.menus.actions[title].trigger()
    wait(lab)


def test_the_numbers_button_opens_a_drawer_that_can_be_dragged_taller(lab):
    window = lab.window
    QTest.mouseClick(window.numbers_button, LEFT)
    lab.settle()
    low, edge = window.drawer.height(), window.splitter.handle(1)
    assert low <= 140 and window.menus.actions["Numbers"].isChecked()
    lab.drag(QPoint(50, 2), QPoint(50, -98), edge, steps=1)
    assert window.drawer.height() == low + 100
    lab.key(Key.Key_T, CTRL)
    assert window.drawer is None and not window.numbers_button.isChecked()


def test_text_grows_only_as_far_as_the_screen_allows_and_the_window_keeps_its_size(lab):
    open_lesson(lab, "Exercises")
    lab.key(Key.Key_T, CTRL)
    for _ in range(5):
        lab.key(Key.Key_Equal, CTRL)
    assert lab.window.theme.scale == 1.5 and "no room" in lab.notes
    assert lab.window.size().toTuple() == (1024, 700)


def test_a_lecture_s_scene_bar_is_one_row(lab):
    open_lesson(lab, "Linear regression as a network")
    assert lab.window.lecture.bar.height() < 55 and lab.window.width() == 1024


def test_tab_keeps_its_place_across_views_outlines_the_plots_and_comes_round(lab):
    def press(key):
        QTest.keyClick(QApplication.focusWidget(), key, PLAIN)
        lab.settle()
        return QApplication.focusWidget()

    lab.activate(lab.window)
    lab.window.page.switches["data.fit"].setFocus()
    press(Key.Key_Tab)
    start = press(Key.Key_Space)
    assert (
        lab.stage.model.id == "data.network" and start is lab.window.page.switches["data.network"]
    )
    visited = []
    while (focused := press(Key.Key_Tab)) is not start:
        visited.append(focused)
        assert lab.canvas.keyboard.ring.isVisible() == (focused is lab.canvas)
        assert len(visited) < 80
    assert {lab.canvas, lab.window.tabs, lab.window.numbers_button} <= set(visited)


def test_undoing_next_brings_back_the_task_and_the_view_with_the_experiment(lab):
    open_lesson(lab, "Exercises")
    bar = lab.window.lecture.bar

    def seen():
        return bar.words.text, lab.stage.model.id, lab.experiment

    lab.set({"basis.width": 0.4})
    first = seen()
    QTest.mouseClick(bar.buttons["Next"], LEFT)
    lab.settle()
    second = seen()
    lab.undo()
    assert seen() == first != second
    lab.redo()
    assert seen() == second
