"""Keeps a recent copy of unsaved work, and offers back what a crash left."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from ...experiment.refusal import Refusal
from ..runner import Runner
from .slot import Slot, Snapshot

if TYPE_CHECKING:
    from ..window import Window

PAUSE_MILLISECONDS = 1500


class Recovery(QObject):
    def __init__(
        self,
        window: Window,
        unsaved: Callable[[], Snapshot | None],
        restore: Callable[[Slot], None],
    ) -> None:
        super().__init__(window)
        self._window, self._unsaved, self._restore = window, unsaved, restore
        self._runner = Runner(self)
        self._slot: Slot | None = None
        self._left: list[Slot] = []
        self._has_failed = False
        self.timer = QTimer(self, interval=PAUSE_MILLISECONDS, singleShot=True)
        self.timer.timeout.connect(self._write)
        self._action = window.menus.add(window.menus.file, "Reco&ver unsaved work", self.offer)
        self._action.setVisible(False)

    @property
    def busy(self) -> bool:
        return self.timer.isActive() or self._runner.busy

    def start(self) -> None:
        self._slot, self._left = Slot(), Slot.abandoned()
        self.offer()

    def offer(self) -> None:
        """The menu item stays while there is anything to offer, whatever becomes of the banner."""
        self._action.setVisible(bool(self._left))
        if not self._left:
            return
        slot, earlier = self._left[-1], len(self._left) - 1
        self._window.banner.say(
            f"Unsaved work from {slot.time.day} {slot.time:%B, %H:%M} can be recovered."
            + (f" So can {earlier} more from before that." if earlier else ""),
            {"Recover": partial(self._restore, slot), "Discard": partial(self._discard, slot)},
        )

    def _discard(self, slot: Slot) -> None:
        if slot in self._left:
            self._left.remove(slot)
            slot.remove()
        self.offer()

    def carry_on_in(self, slot: Slot) -> None:
        """Recovered work keeps its folder, so at no moment is it without a copy."""
        if slot in self._left and self._slot:
            self._left.remove(slot)
            self._slot.remove()
            self._slot = slot
        self.offer()

    def work_changed(self) -> None:
        # Never restarted, or a long drag would put the write off for ever.
        if self._slot and not self.timer.isActive():
            self.timer.start()

    def _write(self) -> None:
        slot, snapshot = self._slot, self._unsaved()

        def attempt() -> str:
            try:
                if slot:
                    slot.write(snapshot)
            except (Refusal, OSError) as error:
                return str(error)
            return ""

        self._runner.submit(attempt, self._written)

    def _written(self, problem: str) -> None:
        if problem and not self._has_failed:
            logging.getLogger(__name__).warning("No recovery copy is being kept: %s", problem)
        self._has_failed = bool(problem)

    def close(self) -> None:
        self.timer.stop()
        self._runner.close()
        if self._slot:
            self._slot.remove()
        for slot in self._left:
            slot.release()
        self._slot, self._left = None, []
