"""A lecture's scenes as a PDF to print: each one's title, figure, caption and task."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPageSize, QPainter, QTextDocument

from ...experiment.document import Document, Scene
from ...experiment.refusal import Refusal
from ...tabs.catalogue import model_of
from ...theme import Theme
from ...widgets.prose import prose_document
from ..offscreen import OffscreenStage
from .buffers import contents, new_buffer
from .figure import Figure
from .pictures import pdf_writer
from .threads import at_share, on_gui, send_to_gui

# In the units of the figure, which spans the page between its margins.
FIGURE, MARGIN, GAP = (900, 470), 64, 10
LAID_OUT = (1044, 545)  # four plots need this much room, so the figure is printed a little smaller
HEADING_TEXT, TITLE_TEXT, BODY_TEXT = 28, 21, 16


class _Pages:
    """Fills A4 pages from the top. A scene starts a new page rather than be split."""

    def __init__(self, title: str) -> None:
        self._buffer, self._theme = new_buffer(), Theme()
        self._writer = pdf_writer(self._buffer, QPageSize(QPageSize.PageSizeId.A4), title)
        self._painter = QPainter(self._writer)
        scale = self._writer.width() / (FIGURE[0] + 2 * MARGIN)
        self._painter.scale(scale, scale)
        self._painter.translate(MARGIN, MARGIN)
        self._painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        self._height, self._top, self._number = self._writer.height() / scale - 2 * MARGIN, 0.0, 1
        if title:
            self._write(self._prose(title, HEADING_TEXT, bold=True))
            self._top += GAP

    def add(self, title: str, stage: OffscreenStage, texts: list[str]) -> None:
        heading = self._prose(title, TITLE_TEXT, bold=True)
        paragraphs = [self._prose(text, BODY_TEXT) for text in texts if text]
        needed = FIGURE[1] + sum(each.size().height() + GAP for each in (heading, *paragraphs))
        if needed <= self._height:
            self._make_room(needed)
        self._write(heading)
        self._make_room(FIGURE[1])
        self._painter.save()
        self._painter.translate(0, self._top)
        stage.draw_within(self._painter, QSize(*FIGURE))
        self._painter.restore()
        self._top += FIGURE[1] + GAP
        for paragraph in paragraphs:
            self._write(paragraph)
        self._top += 2 * GAP

    def finish(self) -> bytes:
        if self._painter.isActive():
            self._number_page()
            self._painter.end()
        return contents(self._buffer)

    def _prose(self, text: str, size: float, bold: bool = False) -> QTextDocument:
        document = prose_document(text, self._theme, size, bold)
        document.setTextWidth(FIGURE[0])
        return document

    def _write(self, document: QTextDocument) -> None:
        height = min(document.size().height(), self._height)
        document.setPageSize(QSizeF(FIGURE[0], self._height))  # so that pages break between lines
        for page in range(document.pageCount()):
            self._make_room(height)
            self._painter.save()
            self._painter.translate(0, self._top - page * self._height)
            shown = QRectF(0, page * self._height + 1, FIGURE[0], height - 2)
            document.drawContents(self._painter, shown)
            self._painter.restore()
            self._top += height + GAP

    def _make_room(self, height: float) -> None:
        if self._top and self._top + height > self._height:
            self._number_page()
            self._writer.newPage()
            self._top, self._number = 0.0, self._number + 1

    def _number_page(self) -> None:
        self._painter.setFont(self._theme.font())
        self._painter.setPen(self._theme.surface("muted"))
        foot = QRectF(0, self._height, FIGURE[0], MARGIN)
        self._painter.drawText(foot, Qt.AlignmentFlag.AlignCenter, str(self._number))


def _figure(scene: Scene) -> Figure:
    """What a question holds back on screen is held back on paper too."""
    withheld = scene.reveal if scene.question else ()
    outcome = model_of(scene.view).run(scene.experiment)
    if outcome.problem:
        raise Refusal(f"The scene “{scene.title}” cannot be drawn: {outcome.problem}")
    return Figure(scene.view, outcome, FIGURE, natural=LAID_OUT, withheld=withheld)


def check_scenes(document: Document) -> None:
    if not document.scenes:
        raise Refusal("A handout needs a lecture or an exercise sheet, and there are no scenes.")


def handout(document: Document) -> bytes:
    """Speaker notes, hints and solutions stay out."""
    check_scenes(document)
    made: list[_Pages] = []
    try:
        on_gui(lambda: made.append(_Pages(document.title)))
        (pages,) = made
        for index, scene in enumerate(document.scenes):
            texts = [scene.caption, scene.question.task if scene.question else ""]
            with at_share(index / len(document.scenes)), _figure(scene).staged() as stage:
                on_gui(partial(pages.add, f"{index + 1}. {scene.title}", stage, texts))
        return on_gui(pages.finish)
    finally:
        send_to_gui(lambda: [pages.finish() for pages in made])
