import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import tests.environment  # noqa: F401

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
