import os
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The user's own settings, log and recovery files stay untouched.
HOME = tempfile.TemporaryDirectory(prefix="linreg-tests-")
os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = HOME.name

import pytest  # noqa: E402
from hypothesis import HealthCheck, settings  # noqa: E402
from PySide6.QtCore import QSettings, QStandardPaths  # noqa: E402

if sys.platform != "linux":  # only there does Qt go by those two variables
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, HOME.name)
    QStandardPaths.setTestModeEnabled(True)

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def public_data():
    """The folder of public test files, which are not part of the project."""
    folder = os.environ.get("LINREG_TEST_DATA")
    if not folder:
        pytest.skip("LINREG_TEST_DATA does not name the folder of public test files")
    return Path(folder)


@pytest.fixture(scope="session")
def qapp():
    from linreg_gui.shell.application import application

    return application()


@pytest.fixture
def lab(qtbot, caplog):
    """A new window at the smallest supported size. Anything that it logs as an error fails."""
    from linreg_gui.shell.preferences import preferences
    from linreg_gui.shell.window import Window
    from linreg_gui.theme import Theme
    from tests.driver import Driver

    preferences().clear()
    window = Window(Theme())
    window.resize(1024, 700)
    window.show()
    window.activateWindow()
    driver = Driver(window)
    driver.settle()
    yield driver
    driver.dispose()
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
