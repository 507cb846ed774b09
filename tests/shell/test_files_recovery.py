import subprocess
import sys
from pathlib import Path

import pytest

from linreg_gui.experiment.document import Document
from linreg_gui.experiment.imported import start_named
from linreg_gui.shell.files import slot
from linreg_gui.shell.files.slot import Slot, Snapshot
from linreg_gui.tabs.catalogue import edited

from .file_gestures import banner, press, shortcut, wait

WORKING_COPY = """
import sys
from pathlib import Path
from linreg_gui.shell.application import application
from linreg_gui.shell.files import slot
from linreg_gui.shell.window import Window
from linreg_gui.theme import Theme
from tests.driver import Driver

slot.state_folder = lambda: Path(sys.argv[1])
application()
lab = Driver(Window(Theme()))
lab.window.files.start(None)
lab.set({"generator.seed": 9, "basis.size": 3})
lab.wait_until(lambda: not lab.window.files.recovery.busy)
print("written", flush=True)
sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    monkeypatch.setattr(slot, "state_folder", lambda: tmp_path / "state")
    return tmp_path / "state"


def started(lab):
    lab.window.files.recovery.timer.setInterval(0)
    lab.window.files.start(None)


def kept(lab, state):
    lab.wait_until(lambda: not lab.window.files.recovery.busy)
    return {file: file.stat().st_ino for file in state.glob("recovery/*/*")}


def left_behind(name):
    left = Slot()
    left.write(Snapshot(Document(experiment=start_named(name)), "sgd.surface", Path(name)))
    left.release()
    return left


def test_work_comes_back_after_a_kill(lab, state):
    command = [sys.executable, "-c", WORKING_COPY, str(state)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes) as other:
        try:
            assert other.stdout.readline().strip() == b"written"
            assert Slot.abandoned() == []
        finally:
            other.kill()
    started(lab)
    assert "can be recovered" in banner(lab)
    assert Slot.abandoned() == []  # it is on offer here, so a third copy leaves it alone
    press(lab, lab.window.banner.buttons["Recover"])
    assert lab.experiment == edited(start_named("running"), {"generator.seed": 9, "basis.size": 3})
    assert lab.window.isWindowModified() and len(kept(lab, state)) == 2
    lab.window.shut_down()
    assert not list(state.glob("recovery/*"))


def test_a_table_is_written_once_and_saved_work_needs_no_copy(lab, state, tmp_path):
    def tables():
        return {item for item in kept(lab, state).items() if item[0].suffix == ".rows"}

    started(lab)
    lab.set({"basis.size": 2})
    first = tables()
    lab.set({"basis.size": 3})
    assert tables() == first and len(first) == 1
    lab.set({"generator.seed": 1})
    assert tables() != first and len(tables()) == 1
    lab.window.files.save_to(tmp_path / "work.linreg")
    wait(lab)
    assert not kept(lab, state)


def test_an_ignored_offer_is_made_again(lab, state):
    left_behind("engel")
    started(lab)
    press(lab, lab.window.banner.buttons["Close"])
    lab.set({"basis.size": 2})
    assert len(kept(lab, state)) == 4
    lab.window.menus.actions["Recover unsaved work"].trigger()
    assert "can be recovered" in banner(lab)
    lab.window.shut_down()
    (again,) = Slot.abandoned()
    assert again.read() == (Document(experiment=start_named("engel")), "sgd.surface", Path("engel"))


def test_damaged_work_is_refused_and_can_be_discarded(lab, state):
    (rows,) = left_behind("engel").folder.glob("*.rows")
    rows.write_bytes(rows.read_bytes()[:-16])
    started(lab)
    press(lab, lab.window.banner.buttons["Recover"])
    assert "cannot be recovered" in banner(lab)
    lab.window.menus.actions["Recover unsaved work"].trigger()
    press(lab, lab.window.banner.buttons["Discard"])
    assert not list(state.glob("recovery/*"))


def test_a_state_folder_that_cannot_be_written_does_no_harm(lab, state, caplog):
    state.write_text("in the way")
    started(lab)
    for size in (2, 3):
        lab.set({"basis.size": size})
        assert not kept(lab, state)
    assert banner(lab) == ""
    assert [record.levelname for record in caplog.records] == ["WARNING"]
    assert "Don’t save" in shortcut(lab, "q").buttons
