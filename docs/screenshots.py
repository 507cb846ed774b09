"""Redraws the pictures in docs/images from the real window: `make screenshots`."""

from pathlib import Path

import tests.environment  # noqa: F401  # isort: skip

import numpy as np
from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from linreg_gui.lessons.library import SHIPPED
from linreg_gui.shell.application import application
from linreg_gui.shell.window import Window
from linreg_gui.theme import Theme
from tests.driver import LEFT, PLAIN, Driver

IMAGES = Path(__file__).parent / "images"
# The view, and an example to choose in it.
GALLERY = (
    ("data.network", None),
    ("geometry.projection", None),
    ("sgd.surface", "Race: plain, momentum and Adam"),
    ("lasso.path", "Lasso on 21 bumps"),
    ("bias-variance.ensemble", None),
    ("bayes.predictive", None),
)
ARROW = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])


def picture_of(lab, widget):
    for _ in range(3):  # formulas are typeset after the first paint
        lab.settle()
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return Image.frombytes("RGBX", image.size().toTuple(), bytes(image.constBits())).convert("RGB")


def dragging(lab):
    viewport = lab.canvas.viewport()
    start, frames = lab.handle("data.points", int(np.argmin(abs(lab.result.picture.x + 0.5)))), []
    QTest.mousePress(viewport, LEFT, PLAIN, start)
    for turn in np.linspace(0, 2 * np.pi, 44, endpoint=False):
        at = start + QPoint(round(45 * np.sin(turn)), round(90 * (np.cos(turn) - 1)))
        QTest.mouseMove(viewport, at)
        frames.append(picture_of(lab, lab.window))
        corners = ARROW + viewport.mapTo(lab.window, at).toTuple()
        ImageDraw.Draw(frames[-1]).polygon(corners.ravel().tolist(), "black", "white")
    QTest.mouseRelease(viewport, LEFT, PLAIN, start)
    lab.undo()
    palette = frames[20].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "drag.gif", save_all=True, append_images=rest, duration=70, loop=0)


def gallery(lab):
    start, tiles = lab.experiment, []
    for view_id, example in GALLERY:
        lab.load(start)
        lab.show(view_id)
        if example:
            lab.example(example)
        tiles.append(picture_of(lab, lab.stage))
    width, height = (side + 12 for side in tiles[0].size)
    sheet = Image.new("RGB", (2 * width + 12, 3 * height + 12), "#e3e6ec")
    for index, tile in enumerate(tiles):
        sheet.paste(tile, (12 + index % 2 * width, 12 + index // 2 * height))
    sheet.save(IMAGES / "gallery.png", optimize=True)
    lab.load(start)


def slide(lab):
    lab.window.lecture.open_shipped(next(iter(SHIPPED)))
    lab.wait_until(lambda: lab.window.lecture.scenes)
    scenes = lab.window.lecture.scenes
    lab.window.lecture.go_to([scene.view for scene in scenes].index("lasso.path") + 1)
    presenter = lab.present((1280, 800))
    lab.clicker(Qt.Key.Key_PageUp)  # shows the scene with its result
    picture_of(lab, presenter).save(IMAGES / "slide.png", optimize=True)


def main():
    application()
    IMAGES.mkdir(exist_ok=True)
    lab = Driver(Window(Theme()))
    lab.window.resize(1100, 700)
    lab.window.show()
    lab.activate(lab.window)
    lab.settle()
    for draw in (dragging, gallery, slide):
        draw(lab)
    lab.dispose()


if __name__ == "__main__":
    main()
