"""Beside a view: its examples, its controls, and the shared data and model."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QScrollArea, QWidget

from ..experiment.changes import shared_paths, with_view_reset
from ..experiment.experiment import Experiment
from ..tabs.catalogue import settings_of, with_example
from ..tabs.model import Action, Example, ViewModel
from ..tabs.stage import Stage
from ..widgets.basics import button, column, menu_text, row, tip
from ..widgets.control_list import ControlList, Section
from .store import Store

WIDTH = 236
_DATA_ACTIONS = (
    Action(
        "New draw",
        "Fresh points from the generator, with the next seed.",
        lambda _: {"generator.seed": lambda seed: (seed + 1) % 2**32},
        lambda e: e.generator is not None,
    ),
    Action(
        "Generate",
        "Replaces the table with generated points.",
        lambda _: {"generator.seed": lambda seed: seed},
        lambda e: e.generator is None,
    ),
    Action("Clear points", "To draw your own.", lambda _: {"points": lambda p: p.emptied()}),
)
_MODEL_ACTIONS = (
    Action(
        "Spread centres evenly",
        "Puts dragged centres back.",
        lambda _: {"basis.centres": None},
        lambda e: e.basis.centres is not None,
    ),
)


class Sidebar(QScrollArea):
    # With the point that the example makes.
    example_applied = Signal(str)

    def __init__(self, stage: Stage, store: Store) -> None:
        super().__init__()
        model, theme = stage.model, stage.theme
        self._stage, self._store = stage, store
        self.buttons: dict[Action, QPushButton] = {}
        self.examples = QPushButton("Examples")
        self.examples.setObjectName("primary")
        self.examples.setMenu(self._examples_menu(model))
        self.main = self._list(model.controls, model.actions)
        self.sections = {
            title: Section(title, partial(self._list, paths, actions), theme)
            for title, paths, actions in (
                ("More", model.more, ()),
                ("Data", self._others(shared_paths("columns", "generator")), _DATA_ACTIONS),
                ("Model", self._others(shared_paths("basis", "penalty", "prior")), _MODEL_ACTIONS),
            )
            if paths
        }
        for section in self.sections.values():
            section.opened.connect(self.refresh)
        self.reset = button("Reset view", self._reset, "Restores this view's own settings.")
        sections = column(*self.sections.values(), gap=theme.px(3))
        parts = (self.examples, self.main, sections, None, self.reset)
        self.setWidget(column(*parts, gap=theme.px(10), margin=theme.px(11)))
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(theme.px(WIDTH))

    def _others(self, paths: list[str]) -> list[str]:
        model = self._stage.model
        return [path for path in paths if path not in model.controls + model.more]

    def _list(self, paths: Sequence[str], actions: Sequence[Action]) -> ControlList:
        controls = ControlList(paths, settings_of, self._stage.theme, self._store)
        made: list[QWidget] = []
        for action in actions:
            self.buttons[action] = button(action.label, partial(self._act, action), action.help)
            made.append(self.buttons[action])
        if made:  # side by side, if their labels are short
            short = all(len(action.label) <= 12 for action in actions) and len(made) <= 3
            holder: Callable[..., QWidget] = row if short else column
            controls.stack.addWidget(holder(*made, gap=self._stage.theme.px(5)))
        return controls

    def _examples_menu(self, model: ViewModel) -> QMenu:
        menu = QMenu(self)
        menu.setToolTipsVisible(True)
        for replaces, heading in ((False, "On your data"), (True, "These replace the data")):
            examples = [each for each in model.examples if each.replaces_data == replaces]
            if examples:
                menu.addSeparator()
                menu.addAction(heading).setEnabled(False)
            for example in examples:
                item = menu.addAction(menu_text(example.name), partial(self._apply, example))
                item.setToolTip(tip(example.point))
        return menu

    def _apply(self, example: Example) -> None:
        def applied(experiment: Experiment) -> Experiment:
            return with_example(experiment, self._stage.model.id, example)

        if self._store.transform(applied) is None:
            self._stage.canvas.reset_zoom()
            self.example_applied.emit(example.point)

    def _act(self, action: Action) -> None:
        """A view's own actions read the picture, which can be older than the button."""
        if (outcome := self._stage.outcome) is None:
            return
        suits_picture = outcome.result is not None and action.when(outcome.experiment)
        if suits_picture or action not in self._stage.model.actions:
            self._store.edit(action.changes(outcome))

    def _reset(self) -> None:
        self._stage.canvas.reset_zoom()
        self._store.transform(lambda experiment: with_view_reset(experiment, self._stage.model.id))

    def lists(self) -> list[ControlList]:
        opened = (
            section.content for section in self.sections.values() if section.header.isChecked()
        )
        return [self.main, *filter(None, opened)]

    def refresh(self, only_news: bool = False) -> None:
        experiment, outcome = self._store.experiment, self._stage.outcome
        marks = outcome.result.marks if outcome and outcome.result else {}
        for controls in self.lists():
            controls.show_values(experiment, marks, only_news)
        for action, widget in self.buttons.items():
            if action.when(experiment) == widget.isHidden():
                widget.setVisible(widget.isHidden())
