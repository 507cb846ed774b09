"""The rows of a table as stretches of one text. A million strings would be slow to make."""

import re
from dataclasses import dataclass

import numpy as np

from core.arrays import Indices, Mask
from core.progress import checkpoint

ROWS_PER_STEP = 4096
_STARTS_A_NUMBER = np.isin(np.arange(128), list(b"-0123456789"))


@dataclass(frozen=True, eq=False)
class Rows:
    # With a line break before and after every row.
    text: str
    starts: Indices
    ends: Indices
    starts_like_number: Mask

    @classmethod
    def of(cls, text: str) -> Rows:
        text = f"\n{text}\n"
        codes = np.frombuffer(text.encode("ascii", "replace"), np.uint8)  # one for each character
        breaks = np.flatnonzero(codes == ord("\n"))
        starts = breaks[:-1] + 1
        return cls(text, starts, breaks[1:], _STARTS_A_NUMBER.take(codes[starts]))

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, row: int) -> str:
        return self.text[self.starts.item(row) : self.ends.item(row)]

    def joined(self, first: int = 0, stop: int | None = None) -> str:
        """These rows, of which there must be one at least, with line breaks between them."""
        starts, ends = self.starts[first:stop], self.ends[first:stop]
        gaps = np.flatnonzero(starts[1:] > ends[:-1] + 1)
        firsts, lasts = [starts[0], *starts[gaps + 1].tolist()], [*ends[gaps].tolist(), ends[-1]]
        runs = map(slice, firsts, lasts, strict=True)
        return "\n".join(map(self.text.__getitem__, runs))

    def first(self, count: int) -> list[str]:
        return self.joined(0, count).split("\n") if count else []

    def only(self, keep: Mask) -> Rows:
        return Rows(self.text, self.starts[keep], self.ends[keep], self.starts_like_number[keep])

    def matching(self, start_of_row: str) -> Mask:
        """Rows that start as numbers do never match, and so are passed over at a glance."""
        pattern, matches = re.compile(rf"\n(?![-0-9])(?={start_of_row})"), np.zeros(len(self), bool)
        for first in range(0, len(self), ROWS_PER_STEP):
            checkpoint()
            step = slice(first, first + ROWS_PER_STEP)
            if not self.starts_like_number[step].all():
                starts, end = self.starts[step], self.ends[step][-1]
                found = pattern.finditer(self.text, starts[0] - 1, end + 1)
                matches[step] = np.isin(starts, [each.end() for each in found])
        return matches
