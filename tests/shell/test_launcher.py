import os
import pkgutil
import subprocess
import sys
import textwrap
from importlib import import_module
from pathlib import Path

import pytest
from PySide6.QtCore import QObject

import linreg_gui
from linreg_gui.shell import system_check
from linreg_gui.shield import CALLED_BY_QT

ROOT = Path(__file__).parents[2]
linux = pytest.mark.skipif(sys.platform != "linux", reason="concerns X11 and system libraries")


def run(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )


def run_in_the_window(steps, **environment):
    """Starts the real launcher, and runs `steps` in it with the window's driver as `lab`."""
    script = f"""
import os, sys, traceback
if sys.platform != "linux":
    import tests.environment  # keeps away from the user's own settings
from PySide6.QtCore import QTimer
from linreg_gui.shell import application, launcher
from linreg_gui.shell.window import Window
from tests.driver import Driver

def steps():
    (window,) = [each for each in app.topLevelWidgets() if isinstance(each, Window)]
    lab = Driver(window)
    try:
        lab.settle()
{textwrap.indent(textwrap.dedent(steps), " " * 8)}
    except BaseException:
        traceback.print_exc()
        os._exit(1)

app = application.application()
QTimer.singleShot(0, steps)
launcher.main()
"""
    done = run("-c", script, **environment)
    assert done.returncode == 0, done.stderr
    return done


@linux
def test_without_a_display_the_launcher_says_what_to_do():
    done = run("main.py", QT_QPA_PLATFORM="", DISPLAY="", WAYLAND_DISPLAY="")
    assert done.returncode == 2 and len(done.stderr.splitlines()) == 1
    assert "no display" in done.stderr and "linreg export" in done.stderr


@linux
def test_a_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setitem(system_check.DRAWING, "libabsent.so.9", "libabsent9")
    message = system_check.why_qt_cannot_start()
    assert "libabsent.so.9" in message and message.endswith("apt-get install libabsent9")


def test_closing_does_not_wait_for_a_computation_that_never_checks_in():
    done = run_in_the_window("""
        import time
        window.live.runner.submit(lambda: time.sleep(3600), print)
        window.close()
    """)
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("scale", ["1.25", "2"])
def test_a_click_lands_under_the_cursor_at_any_display_scale_and_locale(scale, tmp_path):
    done = run_in_the_window(
        """
        window.resize(1024, 700)
        lab.settle()
        at = lab.pixel("data", -0.5, 1.0)
        lab.click(at)
        picture = lab.canvas.grab().toImage()
        ratio = picture.devicePixelRatio()
        print(ratio, picture.pixelColor(at * ratio).name(), flush=True)
        lab.type("basis.width", "0,3")
        print(lab.control("basis.width").box.text(), flush=True)
        app.exit(0)
        """,
        XDG_CONFIG_HOME=str(tmp_path),
        QT_SCALE_FACTOR=scale,
        LC_ALL="de_DE.UTF-8",
    )
    assert done.stdout.split() == [str(float(scale)), "#0b6bb5", "0.3"]


def test_an_exception_in_an_event_handler_is_shown_and_logged():
    done = run_in_the_window(
        """
        lab.canvas.mouse.press = lambda event: 1 / 0
        lab.layer("data.fit").draw = lambda painter: 1 / 0
        lab.click(lab.pixel("data", 0, 1))
        window.resize(1100, 720)
        lab.wait_until(lambda: "ZeroDivisionError" in window.banner.label.text())
        lab.settle()
        from linreg_gui.shell.preferences import state_folder
        print((state_folder() / "log.txt").read_text("utf-8"), flush=True)
        app.exit(0)
        """
    )
    assert "mousePressEvent" in done.stdout and "in paint" in done.stdout


def test_every_method_that_qt_calls_is_shielded():
    checked = 0
    for found in pkgutil.walk_packages(linreg_gui.__path__, "linreg_gui."):
        for kind in vars(import_module(found.name)).values():
            if (
                isinstance(kind, type)
                and issubclass(kind, QObject)
                and kind.__module__ == found.name
            ):
                for name in filter(CALLED_BY_QT.fullmatch, vars(kind)):
                    assert hasattr(vars(kind)[name], "__wrapped__"), (kind, name)
                    checked += 1
    assert checked > 30
