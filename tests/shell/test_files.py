import errno
import os
import shutil
import threading

import pytest

from core.progress import checkpoint
from linreg_gui.experiment import document_file
from linreg_gui.experiment.imported import start_named
from linreg_gui.tabs.catalogue import settings_of
from tests.experiment.test_document_file import VERSION_1

from .file_gestures import MARKUP, answer, banner, open_file, press, shortcut, type_path, wait


@pytest.fixture
def saved(tmp_path):
    return shutil.copy(VERSION_1, tmp_path / f"Q&A {MARKUP}.linreg")


def size_in(path):
    return document_file.load_document(path, settings_of)[0].experiment.basis.size


def hold(monkeypatch, name):
    """Makes reading or saving last until the event that is returned is set."""
    go, real = threading.Event(), getattr(document_file, name)

    def slow(*arguments):
        while not go.wait(0.002):
            checkpoint()
        return real(*arguments)

    monkeypatch.setattr(f"linreg_gui.shell.files.files.{name}", slow)
    return go


def test_save_new_and_open_again(lab, tmp_path):
    window = lab.window
    lab.show("sgd.surface")
    lab.store.edit({"sgd.surface.step": 3}, undoable=False)
    assert window.windowHandle().title().startswith("Untitled —")
    lab.set({"basis.size": 3})
    assert window.windowHandle().title().startswith("Untitled* —")
    document = lab.store.document
    shortcut(lab, "s")
    type_path(lab, tmp_path / "A&B")
    assert window.windowHandle().title().startswith("A&B.linreg —")
    lab.undo()
    assert window.isWindowModified()
    lab.redo()
    assert not window.isWindowModified()

    assert shortcut(lab, "n") is None
    assert (lab.experiment, window.files.path) == (start_named("running"), None)
    lab.show("data.fit")
    window.files.recent.aboutToShow.emit()
    newest = window.files.recent.actions()[0]
    assert newest.text().startswith("A&&B.linreg")
    newest.trigger()
    wait(lab)
    assert (lab.store.document, window.view_id) == (document, "sgd.surface")


def test_closing_asks_and_waits_for_the_save(lab, saved):
    shortcut(lab, "o")
    type_path(lab, saved)
    lab.set({"basis.size": 2})
    assert f"“Q&A {MARKUP}.linreg”" in shortcut(lab, "q").asked.text()
    answer(lab, "Cancel")
    assert lab.window.isVisible()
    lab.window.close()
    answer(lab, "Save")
    lab.wait_until(lambda: not lab.window.isVisible())
    assert size_in(saved) == 2


def test_a_full_disk_keeps_the_window_open_and_the_file_whole(lab, saved, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    open_file(lab, saved)
    lab.set({"basis.size": 2})
    monkeypatch.setattr(os, "fsync", full)
    lab.window.close()
    answer(lab, "Save")
    assert "no space left on device" in banner(lab)
    assert lab.window.isVisible() and lab.window.isWindowModified()
    assert saved.read_bytes() == VERSION_1.read_bytes()
    monkeypatch.undo()
    press(lab, lab.window.banner.buttons["Save as…"])
    type_path(lab, saved.with_name("elsewhere.linreg"))
    assert size_in(saved.with_name("elsewhere.linreg")) == 2


def test_a_damaged_file_changes_nothing_and_a_copy_is_untitled(lab, saved, tmp_path):
    (damaged := tmp_path / "newer.linreg").write_text('{"version": 2}')
    lab.set({"basis.size": 2})
    open_file(lab, damaged)
    answer(lab, "Don’t save")
    assert "version 2" in banner(lab)
    assert lab.experiment.basis.size == 2 and lab.window.isWindowModified()
    titles = []
    lab.window.files.open_copy(saved, lambda: titles.append(lab.store.document.title))
    answer(lab, "Don’t save")
    assert (titles, lab.window.files.path, banner(lab)) == (["Sales"], None, "")


def test_work_done_during_a_slow_save_or_read_is_not_lost(lab, saved, tmp_path, monkeypatch):
    files = lab.window.files
    go = hold(monkeypatch, "save_document")
    for size, name in ((2, "first"), (3, "second"), (4, "third")):
        lab.set({"basis.size": size})
        files.save_to(tmp_path / name)
    lab.set({"basis.size": 5})
    go.set()
    wait(lab)
    assert [size_in(tmp_path / name) for name in ("first", "second", "third")] == [2, 3, 4]
    assert files.modified
    lab.undo()

    go = hold(monkeypatch, "load_document")
    files.open(saved)
    lab.set({"basis.size": 6})
    go.set()
    assert "“third”" in wait(lab).asked.text()
    answer(lab, "Cancel")
    assert lab.experiment.basis.size == 6
    lab.undo()
    open_file(lab, tmp_path / "first")  # known by its content
    assert lab.experiment.basis.size == 2


def test_reading_can_be_stopped(lab, saved, monkeypatch):
    hold(monkeypatch, "load_document")
    lab.window.files.open(saved)
    lab.wait_until(lab.window.files.reading.progress.isVisible)
    press(lab, lab.window.files.reading.progress.stop_button)
    assert lab.experiment == start_named("running")
