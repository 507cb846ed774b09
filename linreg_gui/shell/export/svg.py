"""A paint device that writes plain SVG: paths and images, and nothing else.

Qt's own generator names fonts that the reader may lack. Here Qt turns text into outlines.
"""

from base64 import b64encode
from html import escape
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QTransform,
)

from .buffers import png_of

_COMMANDS = {
    QPainterPath.ElementType.MoveToElement: "M",
    QPainterPath.ElementType.LineToElement: "L",
    QPainterPath.ElementType.CurveToElement: "C",
    QPainterPath.ElementType.CurveToDataElement: " ",
}
_CAPS = {Qt.PenCapStyle.SquareCap: "square", Qt.PenCapStyle.RoundCap: "round"}
_JOINS = {Qt.PenJoinStyle.BevelJoin: "bevel", Qt.PenJoinStyle.RoundJoin: "round"}
DOTS_PER_INCH = 96


def _outline(path: QPainterPath) -> str:
    elements: list[Any] = [path.elementAt(index) for index in range(path.elementCount())]
    return "".join(f"{_COMMANDS[e.type]}{round(e.x, 2):g} {round(e.y, 2):g}" for e in elements)


def _paint(what: str, colour: QColor, opacity: float) -> str:
    opacity *= colour.alphaF()
    return f'{what}="{colour.name()}"' + f' {what}-opacity="{opacity:.3g}"' * (opacity < 1)


def _stroke(pen: QPen, opacity: float, transform: QTransform) -> str:
    width = pen.widthF() * abs(transform.determinant()) ** 0.5
    width = (pen.widthF() or 1) if pen.isCosmetic() else width
    dashes = " ".join(f"{length * width:.4g}" for length in pen.dashPattern())
    return (
        f' {_paint("stroke", pen.color(), opacity)} stroke-width="{width:.4g}"'
        f' stroke-linecap="{_CAPS.get(pen.capStyle(), "butt")}"'
        f' stroke-linejoin="{_JOINS.get(pen.joinStyle(), "miter")}"'
    ) + f' stroke-dasharray="{dashes}"' * bool(dashes)


class _Engine(QPaintEngine):
    def __init__(self) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.parts = ["<g>"]
        self._clip: QRectF | None = None
        self._open_line: str | None = None

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        self.parts.append("\n</g>")
        return True

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def updateState(self, state: object) -> None:
        """Each shape asks the painter for its state instead."""

    def _follow_clip(self) -> None:
        painter = self.painter()
        transform, clipped = painter.transform(), painter.hasClipping()
        clip = transform.mapRect(painter.clipBoundingRect()) if clipped else None
        if clip == self._clip:
            return
        self._clip, self._open_line, name = clip, None, f"clip{len(self.parts)}"
        group = "<g>"
        if clipped:
            outline = _outline(transform.map(painter.clipPath()))
            group = (
                f'<defs><clipPath id="{name}"><path d="{outline}"/></clipPath></defs>'
                f'<g clip-path="url(#{name})">'
            )
        self.parts.append(f"\n</g>{group}")

    def _shape(self, path: QPainterPath, fillable: bool) -> None:
        self._follow_clip()
        painter = self.painter()
        pen, brush, opacity = painter.pen(), painter.brush(), painter.opacity()
        filled = fillable and brush.style() != Qt.BrushStyle.NoBrush
        style = _paint("fill", brush.color(), opacity) if filled else 'fill="none"'
        style += ' fill-rule="evenodd"' * (filled and path.fillRule() == Qt.FillRule.OddEvenFill)
        if pen.style() != Qt.PenStyle.NoPen and pen.color().alpha():
            style += _stroke(pen, opacity, painter.transform())
        outline = _outline(painter.transform().map(path))
        # A curve arrives in pieces. In one element they show no seams, and can be edited as one.
        if style == self._open_line:
            self.parts.insert(-1, outline)
        else:
            self.parts += [f'\n<path {style} d="{outline}', '"/>']
        self._open_line = None if filled or "opacity" in style else style

    def drawPath(self, path: QPainterPath) -> None:
        self._shape(path, fillable=True)

    def drawPolygon(self, points: list[QPointF], mode: object) -> None:  # type: ignore[override]
        path, closed = QPainterPath(), mode != QPaintEngine.PolygonDrawMode.PolylineMode
        path.addPolygon(QPolygonF([QPointF(point) for point in points]))
        if closed:
            path.closeSubpath()
        self._shape(path, fillable=closed)

    def drawImage(self, place: Any, image: Any, source: Any, flags: object = None) -> None:
        self._follow_clip()
        painter, self._open_line = self.painter(), None
        m = QTransform.fromTranslate(place.x(), place.y()) * painter.transform()
        matrix = " ".join(f"{v:.8g}" for v in (m.m11(), m.m12(), m.m21(), m.m22(), m.dx(), m.dy()))
        data = b64encode(png_of(QImage(image).copy(source.toRect()))).decode()
        self.parts.append(
            f'\n<image transform="matrix({matrix})" width="{place.width():g}" '
            f'height="{place.height():g}" opacity="{painter.opacity():.3g}" '
            f'preserveAspectRatio="none" xlink:href="data:image/png;base64,{data}"/>'
        )

    def drawPixmap(self, place: Any, pixmap: Any, source: Any) -> None:
        self.drawImage(place, QPixmap(pixmap).toImage(), source)


class SvgSheet(QPaintDevice):
    def __init__(self, size: QSize) -> None:
        super().__init__()
        self._size, self._engine = size, _Engine()

    def paintEngine(self) -> QPaintEngine:
        return self._engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        known = QPaintDevice.PaintDeviceMetric
        return {
            known.PdmWidth: self._size.width(),
            known.PdmHeight: self._size.height(),
            known.PdmDepth: 32,
            known.PdmDevicePixelRatio: 1,
            known.PdmDevicePixelRatioScaled: round(self.devicePixelRatioFScale()),
        }.get(metric, DOTS_PER_INCH)

    def document(self, pixels: QSize, description: str) -> str:
        plain = escape("".join(filter(str.isprintable, description)))
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{pixels.width()}" height="{pixels.height()}" preserveAspectRatio="none" '
            f'viewBox="0 0 {self._size.width()} {self._size.height()}">\n<desc>{plain}</desc>\n'
            f"{''.join(self._engine.parts)}\n</svg>\n"
        )
