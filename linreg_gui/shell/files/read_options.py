"""The menus that correct how a table is read, and the question asked when it reads two ways."""

import re
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from ...experiment.tables import DATE_ORDERS, DECIMALS, SEPARATORS, ReadOptions, Table
from ...theme import Theme
from ...widgets.basics import button, column, plain_label, row
from ...widgets.controls import ComboBox

_LABELS = {
    "sheet": "Sheet",
    "separator": "Separator",
    "decimal": "Decimal mark",
    "date_order": "Dates",
}
# A doubt names, in brackets, the command-line options that would settle it.
_REMEDIES = re.compile(r" \(--(?:separator|decimal|date-order) [a-z -]+\)")
_QUESTIONS = {
    "separator": "Do the commas separate columns?",
    "decimal": "Which mark comes before the decimals?",
    "date-order": "In which order are the dates written?",
}
_ANSWERS = {
    ("separator", "comma"): "Commas separate columns",
    ("decimal", "comma"): "Commas mark decimals",
    ("decimal", "point"): "Points mark decimals",
    ("date-order", "dmy"): "Day first",
    ("date-order", "mdy"): "Month first",
    ("date-order", "ymd"): "Year first",
}


class OptionsBar(QWidget):
    changed = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        # Only what the user has set. The reader works out the rest.
        self.options = ReadOptions()
        self.boxes = {option: ComboBox() for option in _LABELS}
        self._fields: dict[str, QWidget] = {}
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(theme.px(12))
        for option, box in self.boxes.items():
            box.setAccessibleName(_LABELS[option])
            box.setFixedWidth(theme.px(190))
            box.activated.connect(partial(self._picked, option))
            self._fields[option] = column(plain_label(_LABELS[option], "muted"), box, gap=3)
            layout.addWidget(self._fields[option])
        layout.addStretch(1)

    def show_table(self, table: Table) -> None:
        menus = {"separator": SEPARATORS, "decimal": DECIMALS, "date_order": DATE_ORDERS}
        for option, box in self.boxes.items():
            given, found = getattr(self.options, option), getattr(table.options, option)
            box.clear()
            if menu := menus.get(option):
                found_as = f" ({menu[found]})" if found in menu and given is None else ""
                box.addItem(f"Automatic{found_as}")
                for value, name in menu.items():
                    box.addItem(name.capitalize(), value)
                box.setCurrentIndex(0 if given is None else box.findData(given))
            else:
                for sheet in table.sheets:
                    box.addItem(sheet, sheet)
                box.setCurrentIndex(box.findData(found))
        self._fields["sheet"].setHidden(not table.sheets)
        self._fields["separator"].setHidden(bool(table.sheets))

    def _picked(self, option: str, index: int) -> None:
        self.choose(option, self.boxes[option].itemData(index))

    def choose(self, option: str, value: str | None) -> None:
        # What was true of one sheet need not be true of the next.
        kept = ReadOptions() if option == "sheet" else self.options
        self.options = replace(kept, **{option: value})
        self.changed.emit()


class Question(QWidget):
    answered = Signal(str, str)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.asked, self.reason = plain_label(), plain_label(wrap=True)
        self.asked.setFont(theme.font(bold=True))
        self.answers: dict[str, QPushButton] = {}
        self._top = row(self.asked, None, gap=theme.px(6))
        card = column(self._top, self.reason, gap=theme.px(4), margin=theme.px(10))
        card.setObjectName("banner")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(card)
        self.hide()

    def ask_about(self, doubt: str) -> None:
        named = "".join(_REMEDIES.findall(doubt))
        offered = [(flag, value) for flag, value in _ANSWERS if f"--{flag} {value}" in named]
        for old in self.answers.values():
            old.hide()
            old.deleteLater()
        self.answers = {}
        for flag, value in offered:
            text = _ANSWERS[flag, value]
            self.answers[text] = button(
                text, partial(self.answered.emit, flag.replace("-", "_"), value)
            )
        for answer in self.answers.values():
            answer.setAutoDefault(False)
            if layout := self._top.layout():
                layout.addWidget(answer)
        self.asked.setText(_QUESTIONS[offered[0][0]] if offered else "How is this table written?")
        self.reason.setText(_REMEDIES.sub("", doubt))
        self.show()
