"""Colours, type and the one scale factor. A change of theme builds the views anew."""

from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette, QPen

from resources import resource

from .experiment.result import Colour, Role

# Each pair is light, then dark. The hues are Okabe and Ito's, which colour-blind readers can tell
# apart, made dark or light enough to be used for text.
_ROLES = {
    Role.DATA: ("#0b6bb5", "#5fb4f0"),
    Role.TRUTH: ("#007a58", "#3ccb9b"),
    Role.FIT: ("#c8440a", "#ff8f57"),
    Role.RIVAL: ("#946400", "#efc24a"),
    Role.RESIDUAL: ("#64708a", "#9aa7c0"),
    Role.OPTIMUM: ("#a6358a", "#ee92d6"),
    Role.KEPT: ("#6b62a8", "#aaa2e6"),
    Role.GUIDE: ("#a3abb9", "#5d6779"),
    Role.INK: ("#1b2330", "#e8ecf3"),
    Role.POSITIVE: ("#c2410c", "#ff9a66"),
    Role.NEGATIVE: ("#1d64b0", "#69b2f5"),
}
_SERIES = (
    ("#5a6b85", "#a3b1c9"),
    ("#3377ba", "#6db3f2"),
    ("#9c6c00", "#f0c04f"),
    ("#0d8466", "#45cfa5"),
    ("#b44e92", "#ec98cf"),
    ("#7368cc", "#aca3f5"),
    ("#b85a2d", "#f5a077"),
    ("#1b8097", "#62cde3"),
    ("#6d7c17", "#bccc62"),
    ("#9b6a55", "#cfa48f"),
)
_SURFACES = {
    "paper": ("#ffffff", "#14181f"),
    "panel": ("#f4f5f8", "#1c222b"),
    "grid": ("#eef0f4", "#202732"),
    "rule": ("#d3d8e0", "#364050"),
    "muted": ("#586274", "#a2acbd"),
    "note": ("#fdf6e3", "#2e2a1c"),
    "error": ("#b3261e", "#ff9a90"),
}
BASE_TEXT = 13  # pixels


@lru_cache(maxsize=1024)
def _colour(name: str, opacity: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(opacity)
    return colour


@lru_cache(maxsize=1024)
def _pen(rgba: int, width: float, style: Qt.PenStyle, cap: Qt.PenCapStyle) -> QPen:
    return QPen(QColor.fromRgba(rgba), width, style, cap)


@lru_cache(maxsize=256)
def _font(size: int, bold: bool, tabular: bool) -> QFont:
    font = QFont(font_family())
    font.setPixelSize(size)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    if tabular:
        font.setFeature(QFont.Tag("tnum"), 1)
    return font


@cache
def font_family() -> str:
    """The shipped typeface, so that layouts are the same on every machine."""
    for file in sorted(resource("fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(file))
    return "Inter Lab"


@dataclass(frozen=True)
class Theme:
    """Its colours, pens and fonts are shared: copy one before changing it."""

    dark: bool = False
    scale: float = 1.0

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def colour(self, colour: Colour, opacity: float = 1.0) -> QColor:
        pair = _ROLES[colour] if isinstance(colour, Role) else _SERIES[colour % len(_SERIES)]
        return _colour(pair[self.dark], opacity)

    def surface(self, name: str, opacity: float = 1.0) -> QColor:
        return _colour(_SURFACES[name][self.dark], opacity)

    def pen(
        self,
        colour: QColor,
        width: float = 1.0,
        style: Qt.PenStyle = Qt.PenStyle.SolidLine,
        cap: Qt.PenCapStyle = Qt.PenCapStyle.FlatCap,
    ) -> QPen:
        return _pen(colour.rgba(), width * self.scale, style, cap)

    def font(self, size: float = BASE_TEXT, bold: bool = False) -> QFont:
        return _font(self.px(size), bold, False)

    def number_font(self, size: float = BASE_TEXT, bold: bool = False) -> QFont:
        """Digits of one width, so that live numbers do not jitter."""
        return _font(self.px(size), bold, True)

    def palette(self) -> QPalette:
        role, ink = QPalette.ColorRole, self.colour(Role.INK)
        paper, panel = self.surface("paper"), self.surface("panel")
        palette = QPalette(panel, panel)
        for colour, roles in (
            (paper, (role.Base, role.ToolTipBase, role.HighlightedText)),
            (panel, (role.AlternateBase,)),
            (ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
            (self.colour(Role.DATA), (role.Highlight, role.Link, role.Accent)),
            (self.surface("muted"), (role.PlaceholderText,)),
        ):
            for each in roles:
                palette.setColor(each, colour)
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, self.colour(Role.GUIDE))
        return palette

    def style_sheet(self) -> str:
        px, ink, accent = self.px, self.colour(Role.INK).name(), self.colour(Role.DATA).name()
        paper, panel, rule, muted, error, note = (
            self.surface(name).name()
            for name in ("paper", "panel", "rule", "muted", "error", "note")
        )
        tick = "tick_dark" if self.dark else "tick_light"

        def icon(name: str) -> str:
            return resource(f"icons/{name}.svg").as_posix()

        return f"""
        QMenuBar, QMenu, QToolTip, QHeaderView {{
            font-family: "{font_family()}"; font-size: {px(BASE_TEXT)}px; }}
        #paper {{ background: {paper}; }}
        #muted {{ color: {muted}; }}
        #error {{ color: {error}; }}
        #banner {{ background: {note}; }}
        QPushButton, QLineEdit {{
            background: {paper}; border: 1px solid {rule}; border-radius: {px(5)}px; }}
        QPushButton {{ padding: {px(5)}px {px(10)}px; }}
        QLineEdit {{ padding: {px(1)}px {px(3)}px; }}
        QComboBox QLineEdit, QAbstractItemView QLineEdit {{
            border: none; border-radius: 0; padding: 0; }}
        QLineEdit:disabled, QPlainTextEdit:disabled {{ background: {panel}; }}
        QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
        QSplitter::handle:vertical {{ height: {px(6)}px; }}
        QSplitter::handle:hover {{ background: {rule}; }}
        QPushButton:hover, QPushButton:focus, QLineEdit:focus {{ border-color: {accent}; }}
        QPushButton:checked, QPushButton#primary {{
            background: {accent}; border-color: {accent}; color: {paper}; }}
        QPushButton:checked:focus, QPushButton#primary:focus {{
            border-color: {ink}; text-decoration: underline; }}
        QPushButton#primary:disabled {{
            background: {panel}; border-color: {rule}; color: {muted}; }}
        QPushButton::menu-indicator {{
            subcontrol-position: right center; right: {px(8)}px; }}
        QToolButton {{
            border: 1px solid transparent; border-radius: {px(5)}px; padding: {px(3)}px; }}
        QToolButton:hover, QToolButton:focus {{ border-color: {accent}; }}
        QComboBox {{
            background: {paper}; border: 1px solid {rule}; border-radius: {px(5)}px;
            padding: {px(2)}px {px(6)}px; combobox-popup: 0; }}
        QComboBox:hover, QComboBox:focus {{ border-color: {accent}; }}
        QComboBox::drop-down {{ border: none; width: {px(18)}px; }}
        QComboBox::down-arrow {{ image: url("{icon("down")}"); width: {px(10)}px; }}
        QCheckBox {{ spacing: {px(6)}px; }}
        QCheckBox:focus {{ color: {accent}; }}
        QCheckBox::indicator, QListView::indicator {{
            width: {px(13)}px; height: {px(13)}px; background: {paper};
            border: 1px solid {muted}; border-radius: {px(3)}px; }}
        QCheckBox::indicator:checked, QListView::indicator:checked {{
            background: {accent}; border-color: {accent}; image: url("{icon(tick)}"); }}
        QPushButton#small {{ padding: {px(3)}px {px(10)}px; }}
        QScrollBar {{ background: transparent; border: none; }}
        QScrollBar:vertical {{ width: {px(10)}px; }}
        QScrollBar:horizontal {{ height: {px(10)}px; }}
        QScrollBar::handle {{
            background: {rule}; border-radius: {px(3)}px; margin: {px(2)}px;
            min-width: {px(6)}px; min-height: {px(6)}px; }}
        QScrollBar::handle:vertical {{ min-height: {px(24)}px; }}
        QScrollBar::handle:horizontal {{ min-width: {px(24)}px; }}
        QScrollBar::handle:hover {{ background: {muted}; }}
        QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
        QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
        QTabBar::tab {{
            color: {muted}; padding: {px(8)}px {px(6)}px {px(6)}px; border: none;
            border-bottom: {px(2)}px solid transparent; }}
        QTabBar QToolButton {{ background: {panel}; padding: 0; }}
        QTabBar::tab:hover {{ color: {ink}; }}
        QTabBar::tab:selected {{ color: {ink}; border-bottom-color: {accent}; }}
        QTabBar::tab:selected:focus {{ color: {accent}; }}
        """
