"""Reports an exception where it happens, in a method that Qt calls.

PySide6 would carry it back through Qt's own calls, and the log would lose its traceback.
"""

import re
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

CALLED_BY_QT = re.compile(
    r"[a-z]\w*Event|event|eventFilter|paint|focusNextPrevChild|data|setData|headerData"
)
_ANSWERS_WHETHER = ("event", "eventFilter", "focusNextPrevChild", "setData")


def _reporting(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            return method(*arguments, **options)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return False if method.__name__ in _ANSWERS_WHETHER else None

    return call


def shielded[T: type](qt_class: T) -> T:
    """Sends the exceptions of a class's event handlers to `sys.excepthook`."""
    for name, method in list(vars(qt_class).items()):
        if CALLED_BY_QT.fullmatch(name):
            setattr(qt_class, name, _reporting(method))
    return qt_class
