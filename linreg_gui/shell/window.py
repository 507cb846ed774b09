"""The main window: the tabs, and a page for each view that has been shown."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QSplitter,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from ..experiment.document import Document
from ..experiment.imported import RUNNING_EXAMPLE, start_named
from ..shield import shielded
from ..tabs.catalogue import TABS, tab_of, views_of
from ..theme import Theme
from ..widgets.basics import button, menu_text, row
from ..widgets.numbers import NumbersDrawer
from .exporting import Exporting
from .files import Files
from .live import Live
from .menus import Menus
from .page import Page
from .status import Banner, Progress
from .store import Store
from .teaching import Lecture

TITLE = "Linear Regression Lab"
SMALLEST = QSize(640, 480)
DRAWER_SHARE = 0.2  # of the window's height, until its edge is dragged


@shielded
class Window(QMainWindow):
    page_changed = Signal()
    theme_changed = Signal()
    # With each stage that is built, so that others can connect to its canvas.
    stage_built = Signal(object)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.store = Store(Document(experiment=start_named(RUNNING_EXAMPLE)))
        self.live = Live(self.store, self)
        self._pages: dict[str, Page] = {}
        self._last_view = {tab: ids[0] for tab in TABS if (ids := views_of(tab))}
        self.view_id = self._last_view["data"]
        self.drawer: NumbersDrawer | None = None

        self.tabs, self.banner, self._stack = QTabBar(), Banner(), QStackedWidget()
        self.tabs.setAccessibleName("Topics")
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        for tab in self._last_view:
            self.tabs.addTab(menu_text(TABS[tab]))
        self.tabs.currentChanged.connect(self._tab_chosen)
        self.numbers_button = button(
            "Numbers", self.toggle_numbers, "The arrays behind this view (Ctrl+T)."
        )
        self.numbers_button.setObjectName("small")
        self.numbers_button.setCheckable(True)
        self.tab_row = row(self.tabs, None, self.numbers_button, gap=4)
        self.tab_row.setContentsMargins(4, 0, 6, 0)
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.splitter.addWidget(self._stack)
        self.splitter.setStretchFactor(0, 1)
        central = QWidget()
        self._layout = QVBoxLayout(central)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)
        for part, stretch in ((self.tab_row, 0), (self.banner, 0), (self.splitter, 1)):
            self._layout.addWidget(part, stretch)
        self.setCentralWidget(central)
        self.progress = Progress(central, self.live.runner, "Computing", self.live.stop)

        self.setWindowTitle(TITLE)
        self.menus = Menus(self)
        self.files = Files(self)
        self.exporting = Exporting(self)
        self.lecture = Lecture(self)
        self._layout.insertWidget(2, self.lecture.holder)
        self.tab_row.layout().addWidget(self.lecture.present_button)  # type: ignore[union-attr]
        self.store.changed.connect(self._refresh_controls)
        self.store.gesture_changed.connect(self._refresh_controls)
        self.store.refused.connect(self._show_refusal)
        self.live.drawn.connect(self._show_result)
        self.set_theme(theme)

    @property
    def page(self) -> Page:
        return self._pages[self.view_id]

    def show_view(self, view_id: str) -> None:
        if view_id not in self._pages:
            self._pages[view_id] = Page(view_id, self.theme, self.store, self._switch_view)
            self._stack.addWidget(self._pages[view_id])
            self.stage_built.emit(self._pages[view_id].stage)
        self.view_id = self._last_view[tab_of(view_id)] = view_id
        self.tabs.blockSignals(True)
        self.tabs.setCurrentIndex(list(self._last_view).index(tab_of(view_id)))
        self.tabs.blockSignals(False)
        self._stack.setCurrentWidget(self.page)
        self.page.enter()
        self.live.show(self.page.stage)
        self.page_changed.emit()

    def _switch_view(self, view_id: str) -> None:
        """Each page has switches of its own, so the keyboard's place has to be carried over."""
        by_key = self.testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        self.show_view(view_id)
        if by_key:
            self.page.switches[view_id].setFocus()

    def _tab_chosen(self, index: int) -> None:
        self.show_view(list(self._last_view.values())[index])

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        # Left to its layout, enlarged text would make the window outgrow the screen.
        self.setMinimumSize(SMALLEST if theme.scale > 1 else QSize(0, 0))
        QApplication.setPalette(theme.palette())
        QApplication.setFont(theme.font())
        self.setStyleSheet(theme.style_sheet())
        self.tabs.setFont(theme.font(12.5))
        for page in self._pages.values():
            self._stack.removeWidget(page)
            page.deleteLater()
        self._pages = {}
        self.show_view(self.view_id)
        self.show_numbers(self.drawer is not None)
        self.theme_changed.emit()

    def toggle_numbers(self) -> None:
        self.show_numbers(self.drawer is None)

    def show_numbers(self, shown: bool) -> None:
        for switch in (self.numbers_button, self.menus.actions["Numbers"]):
            switch.setChecked(shown)
        if self.drawer is not None:
            self.drawer.setParent(None)
            self.drawer.deleteLater()
        self.drawer = NumbersDrawer(self.theme) if shown else None
        self.live.with_tables = shown
        if self.drawer is not None:
            self.splitter.addWidget(self.drawer)
            height = round(DRAWER_SHARE * self.height())
            self.splitter.setSizes([self.splitter.height() - height, height])
            self.live.compute()

    def _refresh_controls(self) -> None:
        if self.lecture.presenter is None:
            # Other ranges and rows wait for the end of a drag, so nothing shifts under the mouse.
            self.page.sidebar.refresh(only_news=self.store.in_gesture)

    def _show_refusal(self, reason: str) -> None:
        if self.live.stage is not None:
            self.live.stage.footer.show_notes((reason,), failed=True)

    def _show_result(self) -> None:
        outcome = self.page.stage.outcome
        if outcome is not None and outcome.result and outcome.result.marks:
            self.page.sidebar.refresh(only_news=True)
        if self.drawer is not None and outcome is not None:
            self.drawer.show_tables(outcome.result.tables if outcome.result else {})

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.files.may_close():
            self.shut_down()
        else:
            event.ignore()

    def shut_down(self) -> None:
        self.live.runner.close()
        self.lecture.runner.close()
        self.exporting.close()
        self.files.close()
