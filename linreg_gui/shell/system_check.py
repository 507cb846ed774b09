"""Finds out what Qt lacks before Qt aborts and blames the wrong library.

Run as a module, it prints the Debian packages that are missing, for `make` to install.
"""

import ctypes
import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

# Each library that a bare Debian or Ubuntu lacks, and its package there.
DRAWING = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
NO_DISPLAY = (
    "Start Linear Regression Lab from a desktop session, or over `ssh -X`. "
    "Without a display, `linreg export --out FOLDER` draws the views into files."
)


def _load_error(library: str) -> str | None:
    try:
        ctypes.CDLL(library)
    except OSError as error:
        return str(error)
    return None


def missing_packages(libraries: dict[str, str]) -> list[str]:
    if sys.platform != "linux":
        return []
    return [package for library, package in libraries.items() if _load_error(library)]


def why_qt_cannot_draw(libraries: dict[str, str] = DRAWING) -> str | None:
    if not (packages := missing_packages(libraries)):
        return None
    files = ", ".join(library for library, package in libraries.items() if package in packages)
    return (
        f"Qt needs system libraries that are missing: {files}. "
        f"On Debian or Ubuntu, run: sudo apt-get install {' '.join(packages)}"
    )


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    answers = not xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return answers


def why_qt_cannot_start() -> str | None:
    if sys.platform != "linux":
        return None
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    if platform != "xcb":
        return why_qt_cannot_draw()
    if not (display := os.environ.get("DISPLAY")):
        return f"There is no display: DISPLAY and WAYLAND_DISPLAY are not set. {NO_DISPLAY}"
    if problem := why_qt_cannot_draw(DRAWING | X11):
        return problem
    if (qt := find_spec("PySide6")) and qt.origin:
        plugin = Path(qt.origin).parent / "Qt/plugins/platforms/libqxcb.so"
        if plugin.exists() and (error := _load_error(str(plugin))):
            return f"Qt cannot load its X11 support. Install the library named here: {error}"
    return None if _display_answers() else f"The display {display} does not answer. {NO_DISPLAY}"


def _missing_for_bundle() -> list[str]:
    """PyInstaller needs objdump, and the shared library that Debian's own Python comes without."""
    python = f"libpython3.{sys.version_info.minor}"
    shared = {f"{python}.so.1.0": python} if sys.base_prefix == "/usr" else {}
    return missing_packages(shared) + ([] if shutil.which("objdump") else ["binutils"])


if __name__ == "__main__":
    print(*(_missing_for_bundle() if "bundle" in sys.argv else missing_packages(DRAWING | X11)))
