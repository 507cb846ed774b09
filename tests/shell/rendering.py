"""Reads exported pictures back as arrays of red, green and blue."""

import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from scipy.ndimage import uniform_filter

from tests.driver import array_of


def frames_of(path):
    with Image.open(path) as image:
        return [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(image)]


def poppler(program, *words):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return subprocess.run([program, *map(str, words)], capture_output=True, check=True).stdout


def rendered(path, width, height):
    if path.suffix == ".pdf":
        sizes = ("-scale-to-x", width, "-scale-to-y", height)
        return array_of(QImage.fromData(poppler("pdftoppm", *sizes, path)))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        QSvgRenderer(str(path)).render(painter)
    return array_of(image)


def unlike(first, second):
    """The share of the picture that differs by more than smoothing of edges would explain."""
    difference = uniform_filter((first - second).astype(np.float32), (7, 7, 1))
    return (np.abs(difference).max(axis=2) > 40).mean()
