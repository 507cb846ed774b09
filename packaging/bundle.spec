# PyInstaller's recipe, the same on every system. bundle.py runs it.
import sys
from importlib.metadata import version
from pathlib import Path

import contents
from bundle import APP, FOLDER, ICON
from notices import write_notices
from PyInstaller.utils.hooks import collect_data_files

FORMULAS = ("latex2mathml", "ziamath", "ziafont")

found = Analysis(
    ["entry.py"],
    pathex=[str(contents.ROOT)],
    datas=contents.data_files() + [file for name in FORMULAS for file in collect_data_files(name)],
    hiddenimports=[
        *contents.own_modules(),
        *contents.scipy_modules(),
        *("ziamath.fonts", "ziafont.fonts"),
    ],
    excludes=contents.unused_modules(),
)
names = ["linreg", "linreg-gui"]
if sys.platform == "linux":
    found.exclude_system_libraries(contents.SYSTEM_LIBRARIES)
    names.remove("linreg")  # bundle.py adds a script instead
files = [
    (name, source, kind)
    for name, source, kind in found.binaries + found.datas
    if contents.is_needed(name, kind)
]
modules = PYZ(found.pure)
programs = [
    EXE(
        modules,
        found.scripts,
        name=name,
        console=name == "linreg",
        icon=None if sys.platform == "linux" else str(ICON),
        exclude_binaries=True,
        upx=False,
    )
    for name in names
]
folder = COLLECT(*programs, files, name=FOLDER.name, upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=APP.name,
        icon=str(ICON),
        version=version("linear-regression-lab"),
        info_plist={"CFBundleExecutable": "linreg-gui", "LSBackgroundOnly": False},
    )
write_notices(
    (source for _, source, _ in files + found.pure if source), Path(workpath, "licences")
)
