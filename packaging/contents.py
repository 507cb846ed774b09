"""What goes into the bundle that PyInstaller cannot see, and what it sees but is not needed."""

import ast
import re
import sys
from importlib import import_module
from pathlib import Path

import scipy

ROOT = Path(__file__).resolve().parents[1]
SOURCES = sorted(file for name in ("core", "linreg_gui") for file in (ROOT / name).rglob("*.py"))

# On Linux the desktop supplies OpenGL, X11, Wayland, fontconfig, GLib, D-Bus and the C++ runtime,
# which must match its drivers. These are the system libraries that a desktop may lack.
SYSTEM_LIBRARIES = ["libxcb-*", "libxkbcommon*", "libffi*", "libbz2*", "liblzma*", "libexpat*"]

_UNUSED_MODULES = [
    *("tkinter", "ssl", "_ssl", "_hashlib", "sqlite3", "readline", "curses", "_uuid"),
    *("pydoc_data", "setuptools", "pytest", "hypothesis", "mypy", "matplotlib", "pandas"),
    *("PySide6.QtNetwork", "PySide6.QtDBus", "pyqtgraph.opengl", "pyqtgraph.examples"),
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk"),
]
_USED_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)"
    r"|(imageformats|iconengines)/(lib)?qsvg"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdgdesktopportal"
    r"|wayland-(shell-integration|decoration-client)/"
)
_UNUSED_QT = re.compile(
    r"/translations/|opengl32sw|Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglF[Ss])"
)


def own_modules() -> list[str]:
    """All of them, because the views are imported by name."""
    names = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in SOURCES)
    return [name.removesuffix(".__init__") for name in names]


def scipy_modules() -> list[str]:
    """The source reaches these as attributes of `scipy`, which loads them on first use."""
    # Parsed, because the text of exported scripts names modules that the application never runs.
    nodes = (node for file in SOURCES for node in ast.walk(ast.parse(file.read_bytes())))
    used = {ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute)}
    return [f"scipy.{name}" for name in scipy.submodules if f"scipy.{name}" in used]


def unused_modules() -> list[str]:
    for name in scipy_modules():
        import_module(name)
    parts = (f"scipy.{name}" for name in scipy.submodules)
    return _UNUSED_MODULES + [name for name in parts if name not in sys.modules]


def data_files() -> list[tuple[str, str]]:
    """Pairs of a file and its folder in the bundle. Exported scripts quote from bases.py."""
    shipped = (file for file in (ROOT / "resources").rglob("*") if file.is_file())
    files = [ROOT / "core/bases.py", *(f for f in shipped if f.suffix not in (".py", ".pyc"))]
    return [(str(file), str(file.parent.relative_to(ROOT))) for file in files]


def is_needed(name: str, kind: str) -> bool:
    """Judges one entry of PyInstaller's list of files."""
    if kind == "SYMLINK" and sys.platform == "linux":
        return False  # a memory stick cannot hold links, and the libraries find each other anyway
    name = name.replace("\\", "/")
    if name.startswith("PySide6/") and "/plugins/" in name:
        return bool(_USED_PLUGINS.search(name))
    return not _UNUSED_QT.search(name)
