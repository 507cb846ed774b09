"""Keeps the expensive half of a computation while a cursor or a playhead moves."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any

from .refusal import MAX_CELLS, Refusal

_clearers: list[Callable[[], None]] = []


def remembered[**P, R](function: Callable[P, R], count: int = 2) -> Callable[P, R]:
    """Caches the last `count` results. Arguments must be hashable, as settings and designs are."""

    # Taking a slot drops the oldest result first, so that the new one can reuse its memory.
    @lru_cache(maxsize=count)
    def slot_for(*arguments: object, **options: object) -> list[R]:
        return []

    @wraps(function)
    def recall(*arguments: Any, **options: Any) -> R:
        if not (slot := slot_for(*arguments, **options)):
            slot.append(function(*arguments, **options))
        return slot[0]

    _clearers.append(slot_for.cache_clear)
    return recall


def forget() -> None:
    """Called on leaving a view, so that visiting them all costs no more memory than one."""
    for clear in _clearers:
        clear()


def ensure_room(numbers: float, what: str, remedy: str) -> None:
    """Refuses an array before it is made, so that no mix of settings can exhaust memory."""
    if numbers > MAX_CELLS:
        raise Refusal(
            f"{what} would hold {numbers:,.0f} numbers, and the limit is {MAX_CELLS:,}. {remedy}"
        )
