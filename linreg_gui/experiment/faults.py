"""Says where in a file a fault lies."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from .refusal import Refusal

LONGEST_MESSAGE = 400


class _Fault(Refusal):
    def __init__(self, place: tuple[object, ...], cause: str) -> None:
        self.place, self.cause = place, cause
        # A key may be anything that was typed into the file.
        path = ".".join(str(part)[:60] for part in place)
        message = " ".join((f"{path}: {cause}" if path else cause)[:LONGEST_MESSAGE].split())
        super().__init__(message.encode(errors="replace").decode())


@contextmanager
def within(*place: object) -> Iterator[None]:
    """Puts `place` in front of the path of whatever is refused inside: `scenes.2.view: …`."""
    try:
        yield
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        unknown = first["type"] == "extra_forbidden"
        cause = "there is no such field" if unknown else first["msg"].removeprefix("Value error, ")
        raise _Fault((*place, *first["loc"]), cause) from None
    except _Fault as fault:
        raise _Fault((*place, *fault.place), fault.cause) from None
    except Refusal as refusal:
        raise _Fault(place, str(refusal)) from None
