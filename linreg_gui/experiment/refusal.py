"""The one kind of error that users see, and the limits past which it is raised."""

MAX_FILE_BYTES = 100_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 200
MAX_WEIGHTS = 256
MAX_FORMULA_LENGTH = 500
# In any one array, such as Φ: 512 MB. A table within the other limits always fits.
MAX_CELLS = 64_000_000
# Squares and their sums must stay finite.
MAX_MAGNITUDE = 1e100


class Refusal(ValueError):
    """Input that cannot be used. The message is one line that names the cause."""
