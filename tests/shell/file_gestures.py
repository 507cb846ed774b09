"""What a user does with the File menu and its dialogs."""

import os

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.driver import LEFT

CTRL = Qt.KeyboardModifier.ControlModifier
# Markup to put in the name of a file. Windows allows no angle brackets there.
MARKUP = "&lt;" if os.name == "nt" else "<b>"


def wait(lab):
    """Until nothing is being read or written. Returns the dialog that is then open, if any."""
    files = lab.window.files
    lab.wait_until(lambda: not files.busy)
    lab.wait_until(lambda: not (hasattr(files.dialog, "work") and files.dialog.work.busy))
    if files.dialog is None and not (files.data_table and files.data_table.isVisible()):
        lab.window.activateWindow()
    lab.settle()
    return files.dialog


def press(lab, button):
    QTest.mouseClick(button, LEFT, pos=QPoint(6, button.height() // 2))
    return wait(lab)


def answer(lab, text):
    return press(lab, lab.window.files.dialog.buttons[text])


def shortcut(lab, letter):
    QTest.keyClick(lab.canvas, letter, CTRL)
    return wait(lab)


def type_path(lab, path):
    """Into the file chooser that is open."""
    box = lab.window.files.dialog.findChild(QLineEdit, "fileNameEdit")
    box.setText(str(path))
    QTest.keyClick(box, Qt.Key.Key_Return)
    return wait(lab)


def open_file(lab, path):
    lab.window.files.open(path)
    return wait(lab)


def paste(lab, text):
    QApplication.clipboard().setText(text)
    return shortcut(lab, "v")


def banner(lab):
    return lab.window.banner.label.text() if lab.window.banner.isVisible() else ""
