"""The control for a setting, made from its declaration."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QVBoxLayout, QWidget

from ..experiment.changes import Declarations, Editor, declaration_of
from ..experiment.experiment import Experiment
from ..experiment.settings import Choice, Control, Formula, Number, Switch
from ..experiment.slider_scale import SliderScale
from ..shield import shielded
from ..theme import Theme
from .basics import menu_text, plain_label, row, tip
from .slider import Slider


@shielded
class ComboBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)

    def show_options(self, labels: list[str], chosen: int) -> None:
        if labels != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            self.addItems(labels)
            self.view().setMinimumWidth(
                self.view().sizeHintForColumn(0) + 2 * self.fontMetrics().height()
            )
        self.setCurrentIndex(chosen)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change settings on the way


class SettingControl(QWidget):
    """A refused value gets its reason underneath, and the last good one stays in force."""

    def __init__(self, path: str, declared: Control, theme: Theme, editor: Editor) -> None:
        super().__init__()
        self.path, self.declared, self.theme, self.editor = path, declared, theme, editor
        self.title = plain_label(f"{declared.label} {declared.symbol}".strip())
        self.error = plain_label(kind="error", wrap=True)
        self.error.hide()
        self.setToolTip(tip(declared.help))
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(theme.px(2))
        self._shown: object = None

    def arrange(self, rows: list[QWidget], inputs: list[QWidget]) -> None:
        for part in (*rows, self.error):
            self._layout.addWidget(part)
        for each in inputs:
            each.setAccessibleName(self.declared.label)
            each.setAccessibleDescription(self.declared.help)

    def submit(self, value: object) -> None:
        refusal = self.editor.edit({self.path: value})
        self.show_error((refusal or "").removeprefix(f"{self.path}: "))

    def show_error(self, message: str) -> None:
        if message or not self.error.isHidden():
            self.error.setText(message[:1].upper() + message[1:] if message.isascii() else message)
            self.error.setVisible(bool(message))

    def show_value(self, value: Any, experiment: Experiment, marks: Mapping[str, float]) -> None:
        raise NotImplementedError

    def is_news(self, state: object) -> bool:
        """Text that the user is still typing or mending stays until the setting itself changes."""
        if state == self._shown:
            return False
        self._shown = state
        self.show_error("")
        return True


class NumberControl(SettingControl):
    declared: Number

    def __init__(
        self, path: str, declared: Number, theme: Theme, editor: Editor, whole: bool
    ) -> None:
        super().__init__(path, declared, theme, editor)
        self._whole, self._inverted, self._value = whole, False, 0.0
        self._drawn: object = None
        self.box, self.slider = QLineEdit(), Slider(theme)
        self.box.setFont(theme.number_font(12))
        self.box.setFixedWidth(theme.px(68))
        self.box.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.box.editingFinished.connect(self._typed)
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderPressed.connect(editor.begin_gesture)
        self.slider.sliderReleased.connect(editor.end_gesture)
        self.arrange([row(self.title, None, self.box, gap=0), self.slider], [self.box, self.slider])

    def _share(self, value: float) -> float:
        position = self._scale.position(value)
        return 1 - position if self._inverted else position

    def _typed(self) -> None:
        if not self.box.isModified():
            return
        self.box.setModified(False)
        try:
            value = float(self.box.text().replace("−", "-").replace(",", "."))
        except ValueError:
            self.show_error("Type a number, such as 0.5 or 1e-3.")
            return
        self.submit(1 / value if self._inverted and value else value)

    def _slid(self) -> None:
        share, before = self.slider.share, self._share(self._value)
        value = self._scale.value(1 - share if self._inverted else share)
        if self._whole and value == self._value and not self.slider.isSliderDown():
            low, high = self._scale.axis.low, self._scale.axis.high  # a key always moves one on
            value = min(max(value + (1 if share > before else -1), low), high)
        self.submit(value)

    def show_value(self, value: Any, experiment: Experiment, marks: Mapping[str, float]) -> None:
        declared, self._value = self.declared, value
        self._inverted = bool(declared.as_variance) and experiment.notation == "variance"
        state = value, self._inverted, declared.span_for(experiment), marks, self.slider.value()
        if state == self._drawn and not self.slider.isSliderDown():
            return
        self._drawn = None if self.slider.isSliderDown() else state
        if not self.slider.isSliderDown():
            self._scale = SliderScale.of(declared, experiment, self._whole)
        if self.is_news((value, self._inverted)):
            names = declared.as_variance if self._inverted else None
            self.title.setText(" ".join(names or (declared.label, declared.symbol)).strip())
            shown = 1 / value if self._inverted else value
            self.box.setText(
                str(value) if self._whole else f"{shown:.{5 if abs(shown) > 0.01 else 3}g}"
            )
            self.box.setCursorPosition(0)
        self.slider.show_share(self._share(value))
        axis, named = self._scale.axis, {**(declared.marks or {}), **marks}
        within = {label: at for label, at in named.items() if axis.low <= at <= axis.high}
        self.slider.set_marks({label: self._share(at) for label, at in within.items()})


class SwitchControl(SettingControl):
    def __init__(self, path: str, declared: Switch, theme: Theme, editor: Editor) -> None:
        super().__init__(path, declared, theme, editor)
        self.box = QCheckBox(menu_text(self.title.text()))
        self.box.clicked.connect(self.submit)
        self.arrange([self.box], [self.box])

    def show_value(self, value: Any, experiment: Experiment, marks: Mapping[str, float]) -> None:
        self.is_news(value)
        self.box.setChecked(value)


class ChoiceControl(SettingControl):
    declared: Choice

    def __init__(self, path: str, declared: Choice, theme: Theme, editor: Editor) -> None:
        super().__init__(path, declared, theme, editor)
        self.box, self._options = ComboBox(), dict[Any, str]()
        self.box.activated.connect(lambda index: self.submit(list(self._options)[index]))
        self.box.setFixedWidth(theme.px(138))
        self.arrange([row(self.title, None, self.box, gap=0)], [self.box])

    def show_value(self, value: Any, experiment: Experiment, marks: Mapping[str, float]) -> None:
        self.is_news(value)
        self._options = options = dict(self.declared.options_for(experiment))
        chosen = list(options).index(value) if value in options else -1
        self.box.show_options(list(options.values()), chosen)


class FormulaControl(SettingControl):
    def __init__(self, path: str, declared: Formula, theme: Theme, editor: Editor) -> None:
        super().__init__(path, declared, theme, editor)
        self.box, self.line = ComboBox(), QLineEdit()
        self.box.setLineEdit(self.line)
        self.box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.box.setCompleter(None)  # type: ignore[arg-type]
        self.box.addItems(declared.presets)
        self.box.textActivated.connect(self.submit)
        self.line.editingFinished.connect(self._typed)
        self.arrange([self.title, self.box], [self.box])

    def _typed(self) -> None:
        if self.line.isModified():
            self.line.setModified(False)
            self.submit(self.line.text().strip())

    def show_value(self, value: Any, experiment: Experiment, marks: Mapping[str, float]) -> None:
        if self.is_news(value):
            self.box.setEditText(value)


def control_for(path: str, views: Declarations, theme: Theme, editor: Editor) -> SettingControl:
    owner, name = declaration_of(path, views)
    match owner.control(name):
        case Number() as declared:
            whole = owner.model_fields[name].annotation is int
            return NumberControl(path, declared, theme, editor, whole)
        case Switch() as declared:
            return SwitchControl(path, declared, theme, editor)
        case Choice() as declared:
            return ChoiceControl(path, declared, theme, editor)
        case Formula() as declared:
            return FormulaControl(path, declared, theme, editor)
    raise ValueError(f"{path} is declared without a control")
