from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from linreg_gui.experiment.imported import imported, on_table
from linreg_gui.experiment.points import Points
from linreg_gui.shell.files.points_model import PointsModel

from .file_gestures import CTRL, press


@pytest.fixture
def table(lab):
    lab.window.menus.actions["Data table"].trigger()
    lab.settle()
    return lab.window.files.data_table


def enter(lab, *texts, key=Qt.Key.Key_Return):
    for text in texts:
        for each in (*text, key):
            QTest.keyClick(QApplication.focusWidget(), each)
        QApplication.processEvents()
        lab.settle()


def test_a_student_types_four_points(lab, table):
    press(lab, table.buttons["Blank table"])
    enter(lab, "10", "25", "20", "45")
    enter(lab, "30", "65", "40", key=Qt.Key.Key_Tab)
    assert table.count.text() == "3 points"
    enter(lab, "85,0")
    assert lab.experiment == imported(Points.of([10, 20, 30, 40], [25, 45, 65, 85]))
    assert lab.table("Points", "residual") == pytest.approx(0, abs=1e-12)
    lab.key("z", CTRL, table.grid)
    assert (len(lab.experiment.points), table.model.rowCount()) == (3, 4)


def test_generated_points_keep_their_frame_until_all_are_gone(lab, table):
    before = lab.experiment
    table.grid.setCurrentIndex(table.model.index(1, 1))
    lab.key(Qt.Key.Key_F2, widget=table.grid)
    enter(lab, "")
    assert lab.experiment is before
    enter(lab, "0.25")
    assert (lab.experiment.points.inputs[2, 0], lab.experiment.frame) == (0.25, before.frame)
    lab.key(Qt.Key.Key_Delete, widget=table.grid)
    assert lab.experiment.points == before.points.without([2])
    lab.key("a", CTRL, table.grid)
    press(lab, table.buttons["Delete rows"])
    press(lab, table.buttons["Add row"])
    enter(lab, "1990", "7")
    assert lab.experiment.generator is None
    assert lab.experiment.points == Points.of([1990], [7])


def test_dates_and_refused_entries(lab, table):
    lab.load(on_table(replace(Points.of([2020.5], [1]), dates=(0,), sigmas=np.ones(1))))
    assert table.model.index(0, 0).data() == "2020-07-02"
    press(lab, table.buttons["Add row"])
    for bad, reason, good in (
        ("soon", "a date", "2021-01-01"),
        ("nan", "finite", "4"),
        ("0", "positive", "2"),
    ):
        enter(lab, bad)
        assert reason in table.error.text() and len(lab.experiment.points) == 1
        enter(lab, good)
        assert table.error.isHidden()
    points = lab.experiment.points
    assert (points.inputs[1, 0], points.targets[1, 0], points.sigmas[1]) == (2021, 4, 2)


def test_a_million_rows_are_never_visited_one_by_one(lab, monkeypatch):
    asked, flags = [], PointsModel.flags
    monkeypatch.setattr(PointsModel, "flags", lambda *args: asked.append(1) or flags(*args))
    lab.window.live.runner.close()  # the table is what is tested, not the fit
    lab.store.transform(lambda _: on_table(Points.of(*[np.arange(1e6)] * 2)))
    lab.window.files.show_data_table()
    QApplication.processEvents()
    table = lab.window.files.data_table
    assert not table.model.setData(table.model.index(1_000_000, 0), "1")
    assert "1,000,000 rows" in table.error.text()
    QTest.keyClick(table.grid, "a", CTRL)
    table.grab()
    QTest.keyClick(table.grid, Qt.Key.Key_Delete)
    assert table.count.text() == "0 points"
    assert 0 < len(asked) < 2000
