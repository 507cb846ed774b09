"""What the items of the Export menu do. The work runs on a worker of its own."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from ...experiment.atomic import write_atomically
from ...tabs.stage import Stage
from ..arguments import SINGLE_FILES
from ..files.recent import last_folder
from ..work import Work
from .dialog import FilmDialog, PictureDialog
from .figure import Figure
from .gif import gif
from .handout import check_scenes, handout
from .pictures import PICTURES, image
from .plotted import plotted_numbers
from .script import python_script

if TYPE_CHECKING:
    from ..window import Window


class Actions(QObject):
    """Each takes the stage, and the name of one plot or None for the whole view."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self.work = window, Work(window, "Exporting")
        self.work.refused.connect(window.banner.say)
        self.work.stopped.connect(partial(window.banner.say, "The export was stopped."))
        self._folder = last_folder()

    def copy_picture(self, stage: Stage, plot: str | None) -> None:
        def copy(picture: QImage) -> None:
            QApplication.clipboard().setImage(picture)
            self._window.banner.say("The picture is on the clipboard.")

        self.work.run(partial(image, Figure.on_screen(stage, plot)), copy)

    def copy_script(self, stage: Stage, plot: str | None) -> None:
        def copy(script: str) -> None:
            QApplication.clipboard().setText(script)
            self._window.banner.say("A script for the shared data and fit is on the clipboard.")

        self.work.run(partial(python_script, self._window.store.experiment), copy)

    def save_picture(self, stage: Stage, plot: str | None) -> None:
        def chosen() -> None:
            figure, suffix = dialog.figure(), dialog.format.currentData()
            self._save(figure.file_name(suffix), partial(PICTURES[suffix], figure))

        dialog = PictureDialog(self._window, stage, plot)
        _ask(dialog, chosen)

    def save_film(self, stage: Stage, plot: str | None) -> None:
        def chosen() -> None:
            figure = dialog.figure()
            self._save(figure.file_name("gif"), partial(gif, figure, dialog.film()))

        dialog = FilmDialog(self._window, stage, plot)
        _ask(dialog, chosen)

    def save_numbers(self, stage: Stage, plot: str | None) -> None:
        figure = Figure.on_screen(stage, plot)
        self._save(figure.file_name("csv"), partial(plotted_numbers, figure))

    def save_handout(self, stage: Stage, plot: str | None) -> None:
        check_scenes(document := self._window.store.document)
        self._save(SINGLE_FILES["handout"], partial(handout, document))

    def _save(self, name: str, make: Callable[[], bytes | Iterable[bytes]]) -> None:
        def chosen() -> None:
            path = Path(dialog.selectedFiles()[0])
            self._folder = path.parent
            self.work.run(
                lambda: write_atomically(path, make()),
                lambda _: self._window.banner.say(f"Exported {path}"),
            )

        suffix = name.rpartition(".")[2]
        kinds = f"{suffix.upper()} files (*.{suffix})"
        dialog = QFileDialog(self._window, "Export", str(self._folder / name), kinds)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        _ask(dialog, chosen)


def _ask(dialog: QDialog, accepted: Callable[[], None]) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(accepted)
    dialog.open()
