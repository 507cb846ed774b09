import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from linreg_gui.experiment.document import Scene
from tests.driver import LEFT, PLAIN

from .file_gestures import MARKUP, banner, open_file, paste, press, wait

SALES = "Sales\nDate;Shop;Ads;<b>t</b>;Error\n" + "".join(
    f"0{day}/02/2024;North;{day},5;{'NA' if day == 3 else day * day};0,5\n" for day in range(1, 7)
)


def test_a_dropped_table_is_questioned_chosen_and_imported_in_one_step(lab, tmp_path):
    (path := tmp_path / f"{MARKUP}sales.csv").write_text(SALES)
    lab.set({"notation": "precision"})
    scene = Scene(title="One", view="data.fit", experiment=lab.experiment)
    lab.store.commit(before := lab.store.document.model_copy(update={"scenes": (scene,)}))
    data, at = QMimeData(), lab.canvas.mapTo(lab.window, lab.canvas.rect().center())
    data.setUrls([QUrl.fromLocalFile(str(path))])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(at), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(lab.window.windowHandle(), event)
        assert event.isAccepted()

    dialog = wait(lab)
    assert dialog.width() <= 1024 and dialog.height() <= 700
    assert not dialog.import_button.isEnabled()
    assert list(dialog.question.answers) == ["Day first", "Month first"]
    assert "--" not in dialog.question.reason.text()
    press(lab, dialog.question.answers["Month first"])
    assert dialog.preview.index(2, 0).data() == "2024-03-02"
    press(lab, dialog.picker.boxes[2, "Input"])
    assert "one target" in dialog.error.text() and not dialog.import_button.isEnabled()
    press(lab, dialog.picker.boxes[3, "Target"])
    press(lab, dialog.picker.boxes[4, "σ"])
    assert dialog.summary.text() == "5 rows used, 1 dropped"
    assert "line 5" in dialog.notes.text() and "heading" in dialog.notes.text()
    formats = {label.textFormat() for label in dialog.findChildren(QLabel)}
    assert formats == {Qt.TextFormat.PlainText}

    assert press(lab, dialog.import_button) is None
    points = lab.experiment.points
    assert (points.input_names, points.target_names) == (("Date", "Ads"), ("<b>t</b>",))
    assert (points.dates, points.sigmas.tolist()) == ((0,), [0.5] * 5)
    assert points.targets[:, 0].tolist() == [1, 4, 16, 25, 36]
    assert (lab.store.document.scenes, lab.experiment.notation) == ((scene,), "precision")
    lab.undo()
    assert lab.store.document == before


@pytest.mark.parametrize(
    ("text", "reply", "targets"),
    [
        ("1,5\n2,7\n3,5", "Commas separate columns", [5, 7, 5]),
        ("x\tt\n1\t1,234\n2\t2,345", "Commas mark decimals", [1.234, 2.345]),
        ("x\tt\n1\t1,234\n2\t2,345", "Points mark decimals", [1234, 2345]),
    ],
)
def test_pasted_cells_that_read_two_ways(lab, text, reply, targets):
    dialog = paste(lab, text)
    assert len(dialog.question.answers) == 2
    press(lab, dialog.question.answers[reply])
    press(lab, dialog.import_button)
    assert lab.experiment.points.targets[:, 0].tolist() == targets


def test_a_workbook_given_at_the_start_offers_its_sheets(lab, tmp_path):
    book = openpyxl.Workbook()
    for sheet, name in ((book.active, "first"), (book.create_sheet("Other"), "second")):
        for cells in (("x", name), (2, 3), (4, 7)):
            sheet.append(cells)
    book.save(tmp_path / "book.xlsx")
    lab.window.files.start(tmp_path / "book.xlsx")
    dialog = wait(lab)
    QTest.keyClick(dialog.options.boxes["sheet"], Qt.Key.Key_Down)
    wait(lab)
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    wait(lab)
    assert lab.experiment.points.target_names == ("second",)


def test_refusals_leave_the_data(lab, tmp_path):
    before = lab.experiment
    assert open_file(lab, tmp_path / "gone.csv") is None
    assert "does not exist" in banner(lab)
    assert paste(lab, "") is None
    assert "no table to paste" in banner(lab)
    dialog = paste(lab, "name,age\nAnn,3\nBob,5")
    assert "another numeric column" in dialog.error.text()
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert wait(lab) is None
    assert lab.experiment is before
