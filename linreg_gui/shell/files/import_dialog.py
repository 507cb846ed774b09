"""Shows how a table was understood, and lets the user correct that and choose its columns."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QScrollArea, QVBoxLayout, QWidget

from ...experiment.experiment import Experiment
from ...experiment.imported import imported, points_from
from ...experiment.refusal import Refusal
from ...experiment.tables import (
    ReadOptions,
    Selection,
    Table,
    choose_columns,
    default_columns,
    read_table,
    read_text,
)
from ...experiment.text import counted
from ...theme import Theme
from ...widgets.basics import button, column, plain_label, row
from ..work import Work
from .cells import Grid
from .column_picker import INPUT, SIGMA, TARGET, ColumnPicker
from .preview import Preview
from .read_options import OptionsBar, Question

_AUTOMATIC = ReadOptions()


def table_in(source: Path | str, options: ReadOptions = _AUTOMATIC) -> Table:
    """`source` is a file, or text that was pasted."""
    return read_table(source, options) if isinstance(source, Path) else read_text(source, options)


def _outline(table: Table) -> list[tuple[str, str]]:
    return [(each.label, each.kind) for each in table.columns]


class ImportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        source: Path | str,
        table: Table,
        use: Callable[[Experiment], None],
    ) -> None:
        super().__init__(parent)
        self._source, self._table, self._use = source, table, use
        self._title = source.name if isinstance(source, Path) else "a pasted table"
        self._selection: Selection | None = None
        # Why no columns could be chosen for the user, if that is so.
        self._no_default = ""
        self.options, self.question = OptionsBar(theme), Question(theme)
        self.picker, self.preview = ColumnPicker(theme), Preview(theme, table)
        self.grid = Grid(self.preview, "The first rows, as they were understood")
        self.summary, self.notes = plain_label(), plain_label(kind="muted", wrap=True)
        self.error = plain_label(kind="error", wrap=True)
        self.import_button = button("Import", self._import)
        self._arrange(theme)
        self.resize(min(theme.px(900), parent.width()), min(theme.px(600), parent.height()))

        self.work = Work(self, "Reading")
        self.work.refused.connect(self._refuse)
        self.work.stopped.connect(self.reject)
        self.finished.connect(self._finish)
        self.options.changed.connect(self._read_again)
        self.question.answered.connect(self.options.choose)
        self.picker.changed.connect(self._select)
        self._show_table(table)

    def _arrange(self, theme: Theme) -> None:
        self.setWindowTitle("Import a table")
        heading, cancel = plain_label(), button("Cancel", self.reject)
        heading.setFont(theme.font(18, bold=True))
        heading.setText(
            heading.fontMetrics().elidedText(
                f"Import {self._title}", Qt.TextElideMode.ElideMiddle, theme.px(560)
            )
        )
        self.summary.setFont(theme.font(bold=True))
        self.grid.set_theme(theme)
        self.grid.setTabKeyNavigation(False)
        self.grid.setSelectionMode(Grid.SelectionMode.NoSelection)
        cancel.setAutoDefault(False)
        self.import_button.setObjectName("primary")
        self.import_button.setDefault(True)
        report = QScrollArea()
        report.setWidgetResizable(True)
        report.setFrameShape(QFrame.Shape.NoFrame)
        report.setFixedHeight(theme.px(88))
        report.setWidget(column(self.summary, self.error, self.notes, None, gap=theme.px(3)))
        hint = plain_label("This replaces the points. Undo brings them back.", "muted")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*[theme.px(18)] * 4)
        layout.setSpacing(theme.px(12))
        for part in (heading, self.options, self.question):
            layout.addWidget(part)
        layout.addWidget(row(self.picker, self.grid, gap=theme.px(12)), 1)
        layout.addWidget(report)
        layout.addWidget(row(hint, None, cancel, self.import_button, gap=theme.px(8)))

    def _wait(self, message: str) -> None:
        self.import_button.setEnabled(False)
        self.summary.setText(message)
        self.error.hide()

    def _read_again(self) -> None:
        self._wait("Reading…")
        self.question.hide()
        self.picker.setEnabled(False)  # until its columns are those of the new reading
        read = partial(table_in, self._source, self.options.options)
        self.work.run_instead(read, self._show_table)

    def _show_table(self, table: Table) -> None:
        uses = self.picker.uses if _outline(table) == _outline(self._table) else {}
        self._table, self._no_default = table, ""
        if not uses:
            try:
                x, t = default_columns(table)
                uses = {x - 1: INPUT, t - 1: TARGET}
            except Refusal as refusal:
                self._no_default = str(refusal)
        self.options.show_table(table)
        self.preview.show_table(table)
        self.picker.show_table(table, uses)
        self.picker.setEnabled(True)
        self._select()

    def _select(self) -> None:
        table, uses = self._table, self.picker.uses
        inputs, targets, sigma = map(self.picker.positions, (INPUT, TARGET, SIGMA))
        self.work.cancel()
        self.preview.show_uses(uses)
        self.question.hide()
        self.notes.setText("\n".join(table.left_out))
        self._wait(f"{counted(table.rows, 'row')} read")
        in_use = table.columns if self._no_default else [table.columns[j] for j in sorted(uses)]
        if doubt := next((each.doubt for each in in_use if each.doubt), None):
            self.question.ask_about(doubt)
        elif inputs and targets:
            self.work.run(partial(choose_columns, table, inputs, targets, *sigma), self._selected)
        else:
            self._refuse(self._no_default or "Tick at least one input and one target.")

    def _selected(self, selection: Selection) -> None:
        self._selection = selection
        dropped = f"{selection.dropped:,}" if selection.dropped else "none"
        self.summary.setText(f"{counted(len(selection.inputs), 'row')} used, {dropped} dropped")
        self.notes.setText("\n".join(selection.notes))
        self.import_button.setEnabled(True)

    def _refuse(self, reason: str) -> None:
        self.summary.setText("Nothing can be imported yet")
        self.error.setText(reason)
        self.error.show()

    def _import(self) -> None:
        if selection := self._selection:
            self._wait("Importing…")
            title = self._title
            self.work.run_instead(lambda: imported(points_from(selection, title)), self._imported)

    def _imported(self, experiment: Experiment) -> None:
        self.accept()
        self._use(experiment)

    def _finish(self) -> None:
        self.work.close()
