"""One job, done by this project and by a peer. Each `core_*.py` beside this file has `races()`."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Race:
    job: str
    peer_name: str
    ours: Callable[[], object]
    peer: Callable[[], object]
    agree: Callable[[object, object], bool]
    target: float = 2.0
