"""The bundle's lists, including for systems on which it is not being built."""

import runpy
from pathlib import Path

import pytest

from linreg_gui.tabs.catalogue import module_of, view_ids

ROOT = Path(__file__).parents[1]
contents = runpy.run_path(str(ROOT / "packaging/contents.py"))


def test_what_is_loaded_by_name_is_collected():
    views = {module_of(view, part).__name__ for view in view_ids() for part in ("model", "view")}
    assert views <= set(contents["own_modules"]())
    assert {"scipy.linalg", "scipy.special"} <= set(contents["scipy_modules"]())
    files = {Path(folder, Path(file).name).as_posix() for file, folder in contents["data_files"]()}
    assert {"core/bases.py", "resources/fonts/InterLab-Regular.otf"} <= files


@pytest.mark.parametrize(
    ("name", "needed"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        (r"PySide6\plugins\platforms\qwindows.dll", True),
        (r"PySide6\plugins\platforms\qoffscreen.dll", True),
        (r"PySide6\plugins\iconengines\qsvgicon.dll", True),
        ("PySide6/Qt/lib/QtDBus.framework/Versions/A/QtDBus", True),
        ("PySide6/Qt/lib/QtNetwork.framework/Versions/A/QtNetwork", False),
        (r"PySide6\plugins\generic\qtuiotouchplugin.dll", False),
        (r"PySide6\opengl32sw.dll", False),
    ],
)
def test_trimming_keeps_what_each_system_draws_with(name, needed):
    assert contents["is_needed"](name, "BINARY") == needed
