"""Opening files."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

if TYPE_CHECKING:
    from .window import Window


class Files(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)

    def may_close(self) -> bool:
        return True

    def start(self, path: object) -> None: ...

    def close(self) -> None: ...
