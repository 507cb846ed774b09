"""A figure as PNG, PDF or SVG."""

from PySide6.QtCore import QBuffer, QMarginsF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from ..offscreen import OffscreenStage
from .buffers import contents, new_buffer, png_of
from .figure import Figure
from .svg import SvgSheet
from .threads import on_gui

CREATOR = "Linear Regression Lab"


def image(figure: Figure) -> QImage:
    with figure.staged() as stage:
        return on_gui(stage.image)


def png(figure: Figure) -> bytes:
    return png_of(image(figure))


def pdf_writer(buffer: QBuffer, page: QPageSize, title: str) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    writer.setPageSize(page)
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator(CREATOR)
    return writer


def pdf(figure: Figure) -> bytes:
    def draw(stage: OffscreenStage) -> bytes:
        buffer, exactly = new_buffer(), QPageSize.SizeMatchPolicy.ExactMatch
        page = QPageSize(QSizeF(stage.size()), QPageSize.Unit.Point, "", exactly)
        writer = pdf_writer(buffer, page, stage.model.title)
        with QPainter(writer) as painter:
            stage.draw_within(painter, QSize(writer.width(), writer.height()))
        return contents(buffer)

    with figure.staged() as stage:
        return on_gui(lambda: draw(stage))


def svg(figure: Figure) -> bytes:
    def draw(stage: OffscreenStage) -> bytes:
        sheet = SvgSheet(stage.size())
        with QPainter(sheet) as painter:
            stage.draw(painter)
        return sheet.document(stage.pixels, stage.canvas.description()).encode()

    with figure.staged() as stage:
        return on_gui(lambda: draw(stage))


PICTURES = {"png": png, "pdf": pdf, "svg": svg}
