"""What belongs to the user rather than to a document, kept in the system's standard places."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

from ..theme import Theme

NAME = "linear-regression-lab"


def preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, NAME, "settings")


def state_folder() -> Path:
    """For the log and for recovery files. It may not exist yet."""
    place = QStandardPaths.StandardLocation.GenericStateLocation
    return Path(QStandardPaths.writableLocation(place)) / NAME


def saved_theme() -> Theme:
    stored = preferences()
    try:
        scale = float(str(stored.value("scale", 1.0)))
    except ValueError:
        scale = 1.0
    return Theme(str(stored.value("theme")) == "dark", scale if 0.5 <= scale <= 3 else 1.0)


def save_theme(theme: Theme) -> None:
    stored = preferences()
    stored.setValue("theme", "dark" if theme.dark else "light")
    stored.setValue("scale", theme.scale)


def start_log() -> None:
    handler: logging.Handler
    try:
        state_folder().mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(state_folder() / "log.txt", "a", 1_000_000, 1, "utf-8")
    except OSError:  # a read-only home must not stop a lecture
        handler = logging.StreamHandler()
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(name)s %(message)s")
    logging.captureWarnings(True)
