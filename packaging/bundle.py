"""Builds dist/linear-regression-lab, a folder that runs without Python, and tries it out.

This folder has no __init__.py, so that it cannot hide the `packaging` library.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import PyInstaller.__main__
from contents import ROOT
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from linreg_gui.tabs.catalogue import view_ids

FOLDER = ROOT / "dist/linear-regression-lab"
APP = ROOT / "dist/Linear Regression Lab.app"
WORK = ROOT / "build/bundle"
ICON = ROOT / "build/icon.png"
MOST_MEGABYTES = 250


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    _draw_icon()
    places = ["--distpath", str(FOLDER.parent), "--workpath", str(WORK.parent)]
    options = ["--noconfirm", "--log-level", "WARN", *places]
    PyInstaller.__main__.run([*options, str(ROOT / "packaging/bundle.spec")])
    programs = FOLDER
    if sys.platform == "darwin":  # the application holds a copy of the whole folder
        shutil.rmtree(FOLDER)
        FOLDER.mkdir()
        programs = APP.rename(FOLDER / APP.name) / "Contents/MacOS"
    elif sys.platform == "linux":
        shutil.copy(ROOT / "packaging/linreg", FOLDER)
        _strip_symbols()
    shutil.copytree(WORK / "licences", FOLDER / "licences")
    shutil.copyfile(ICON, FOLDER / ICON.name)
    _try_out(programs / "linreg")
    files = (file for file in FOLDER.rglob("*") if not file.is_dir())
    megabytes = sum(file.lstat().st_size for file in files) / 1e6
    print(f"{FOLDER}: {megabytes:.0f} MB")
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"That is over the limit of {MOST_MEGABYTES} MB.")


def _draw_icon() -> None:
    """PyInstaller converts it to the formats of Windows and macOS."""
    reader = QImageReader(str(ROOT / "resources/icons/application.svg"))
    reader.setScaledSize(QSize(512, 512))
    if not reader.read().save(str(ICON)):
        sys.exit(f"The icon could not be drawn: {reader.errorString()}")


def _strip_symbols() -> None:
    """Not from the libraries that wheels carry: patchelf has been there, and strip breaks those."""
    modules = (*FOLDER.rglob("*.cpython-*.so"), *FOLDER.rglob("libpython*"))
    subprocess.run(["strip", *modules], check=True)


def _try_out(linreg: Path) -> None:
    """A module that was trimmed by mistake shows only when something runs."""
    with TemporaryDirectory() as out:
        words = ["export", "--out", out, "--format", "png", "--format", "py"]
        subprocess.run([linreg, *words], cwd=out, check=True, stdout=subprocess.DEVNULL)
        if lost := [view for view in view_ids() if not Path(out, f"{view}.png").exists()]:
            sys.exit(f"The bundle did not draw {', '.join(lost)}.")


if __name__ == "__main__":
    main()
