"""How large a problem the views of this tab take on."""

from ...experiment.refusal import Refusal

# These views hold several copies of Φ at once.
MOST_CELLS = 32_000_000


def ensure_small(count: int, size: int) -> None:
    if count * size > MOST_CELLS:
        raise Refusal(
            f"Φ would hold {count * size:,} numbers, and this view takes {MOST_CELLS:,}. "
            "Use fewer points or basis functions."
        )
