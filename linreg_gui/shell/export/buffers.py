"""Lets Qt write into memory, so that a file is only ever written whole."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter


def new_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def contents(buffer: QBuffer) -> bytes:
    return bytes(buffer.data().data())


def png_of(image: QImage) -> bytes:
    buffer = new_buffer()
    writer = QImageWriter(buffer, b"png")
    if not writer.write(image):
        raise OSError(f"The picture could not be encoded: {writer.errorString()}")
    return contents(buffer)
