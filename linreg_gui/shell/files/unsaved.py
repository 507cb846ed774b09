"""Whether there is unsaved work, and the question about it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from ...experiment.document import Document
from ...experiment.experiment import Experiment
from ...theme import Theme
from ...widgets.basics import button, plain_label, row

_PLAYBACK = ("step", "speed")


def _without_playback(experiment: Experiment) -> Experiment:
    views = {
        view_id: rest
        for view_id, chosen in experiment.views.items()
        if (rest := {name: value for name, value in chosen.items() if name not in _PLAYBACK})
    }
    return experiment.model_copy(update={"views": views})


def same_work(earlier: Document, now: Document) -> bool:
    """Watching an animation is not work, and nor is going to a scene."""
    if earlier.model_copy(update={"experiment": now.experiment}) != now:
        return False
    current = _without_playback(now.experiment)
    held = (earlier.experiment, *(scene.experiment for scene in earlier.scenes))
    return any(
        each.points == current.points and _without_playback(each) == current for each in held
    )


class UnsavedQuestion(QDialog):
    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        name: str,
        save: Callable[[], object],
        discard: Callable[[], object],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Unsaved work")
        self.asked = plain_label(f"Save the changes to “{name}”?", wrap=True)
        self.asked.setFont(theme.font(16, bold=True))
        answers = {"Don’t save": discard, "Cancel": None, "Save": save}
        self.buttons = {
            text: button(text, partial(self._answer, act)) for text, act in answers.items()
        }
        lose, cancel, keep = self.buttons.values()
        keep.setObjectName("primary")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*[theme.px(18)] * 4)
        layout.addWidget(self.asked)
        layout.addWidget(plain_label("They will be lost otherwise.", "muted"))
        layout.addSpacing(theme.px(12))
        layout.addWidget(row(lose, None, cancel, keep, gap=theme.px(8)))
        self.setMinimumWidth(theme.px(400))
        keep.setDefault(True)
        keep.setFocus()

    def _answer(self, act: Callable[[], object] | None) -> None:
        self.close()
        if act:
            act()
