"""Keeps the expensive half of a computation while a cursor or a playhead moves."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

from .refusal import MAX_CELLS, Refusal

P = ParamSpec("P")
R = TypeVar("R")

_clearers: list[Callable[[], None]] = []


def remembered(function: Callable[P, R]) -> Callable[P, R]:
    """Caches the last two results. The arguments must be hashable, as settings and designs are."""
    cached = lru_cache(maxsize=2)(function)
    _clearers.append(cached.cache_clear)
    return cast("Callable[P, R]", cached)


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
