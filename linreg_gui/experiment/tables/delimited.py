"""Finds the separator of a text, and splits it into rows of cells."""

import csv
import re
from collections.abc import Iterator

import numpy as np

from core.progress import checkpoint

from ..refusal import MAX_COLUMNS, Refusal
from .grid import JOINER, MARGIN, Grid, check_size, commonest, is_value, spread
from .number_spellings import STORED, marks_that_fit
from .rows import ROWS_PER_STEP, Rows
from .table import SEPARATORS, ReadOptions, quote

_LONGEST_LINE = 100_000
_DECLARED = re.compile(r'"?sep=([\t;|, ])"?[\t;|, ]*', re.IGNORECASE)
# In space-separated text, a time belongs to the date before it and "(s)" to the name before it.
_INNER_SPACE = re.compile(
    r" (?:(?<=[-/.]\d\d )|(?<=[/.]\d{4} ))(?=\d\d?:\d\d)| (?<=[^\W\d] )(?=[(\[])| (?=[AP]M\b|[%€])"
)


def split_text(text: str, options: ReadOptions) -> tuple[Grid, str, str | None]:
    """The rows, the separator, and any doubt about the separator."""
    lines = _lines(text)
    separator, doubt = options.separator, None
    if declared := _DECLARED.fullmatch(lines[0]):
        separator, lines = separator or declared[1], Rows.of(lines.joined()[declared.end() :])
    if separator is None:
        separator, doubt = _find_separator(lines, options.decimal)
    if separator == " " or '"' in text:
        return _split_quoted(lines.first(len(lines)), separator), separator, doubt
    return Grid(lines, np.arange(1, len(lines) + 1), separator), separator, doubt


def _lines(text: str) -> Rows:
    check_size(size=len(text))
    for old, new in ("\r\n", "\n"), ("\r", "\n"), (JOINER, " "), (STORED, " "):
        text = text.replace(old, new) if old[0] in text else text
    check_size(rows=text.count("\n") // 2 - MARGIN)  # every other line may be blank
    lines = Rows.of(text.replace("\0", "").replace("\ufeff", "").rstrip("\x1a"))
    lengths = lines.ends - lines.starts
    check_size(rows=int(np.count_nonzero(lengths)) - MARGIN)
    if lengths.max() > _LONGEST_LINE:
        raise Refusal(
            f"A line is longer than {_LONGEST_LINE:,} characters; "
            f"the limit is {MAX_COLUMNS} columns."
        )
    return lines


def _reader(lines: list[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == " ":
        text = _INNER_SPACE.sub("\xa0", "\n".join(lines).replace("\t", " "))
        lines = [line.strip() for line in text.split("\n")]
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _split_quoted(lines: list[str], separator: str) -> Grid:
    rows: list[str] = []
    starts = [0]
    reader = _reader(lines, separator)
    try:
        for cells in reader:
            end = reader.line_num  # type: ignore[attr-defined]
            if end > starts[-1] + 1:  # an unclosed quote would swallow the rows after it
                list(_reader(lines[starts[-1] : end], separator, strict=True))
            rows.append(JOINER.join(cells))
            starts.append(end)
            if len(rows) % ROWS_PER_STEP == 0:
                checkpoint()
    except csv.Error:
        raise Refusal(f"The quotation mark on line {starts[-1] + 1} is not closed.") from None
    return Grid.of(rows, np.array(starts[:-1], dtype=np.intp) + 1)


def _find_separator(lines: Rows, decimal: str | None) -> tuple[str, str | None]:
    """The separator that leaves the most digits inside whole numbers and dates."""
    filled = [line for line in lines.first(MARGIN) if line.strip() and not line.startswith("#")]
    sample = [lines[i] for i in spread(len(lines), 40)] + filled[:10]
    sample = [line for line in sample if not line.startswith("#")]

    def split(line: str, separator: str) -> list[str]:
        return next(_reader([line[:1000]], separator), [])

    def digits_kept(separator: str) -> int:
        rows = [split(line, separator) for line in sample]
        values = [cell for row in rows if len(row) > 1 for cell in row if is_value(cell)]
        return sum(map(str.isdigit, "".join(values)))

    def widths(separator: str) -> list[int]:
        return [len(split(line, separator)) for line in sample if line.strip()]

    def has_header(separator: str) -> bool:
        width = commonest(widths(separator))
        rows = (split(line, separator) for line in filled[:30])
        return width > 1 and any(len(row) == width and not any(map(is_value, row)) for row in rows)

    kept = {separator: digits_kept(separator) for separator in SEPARATORS}
    best = max("\t;|,", key=lambda separator: (kept[separator], has_header(separator)))
    if best == "\t" and len(set(widths(" "))) == 1 < len(set(widths("\t"))):
        return " ", None  # tabs that only line the columns up
    if has_header(best):
        return best, None
    if kept[" "] > kept[best] * (1.25 if best == "\t" else 1):
        return " ", None
    values = [line for line in sample if any(map(is_value, split(line, ",")))]
    if best != "," or decimal == "." or not all("," in marks_that_fit(line) for line in values):
        return best, None
    if decimal == "," or not (filled and marks_that_fit(filled[0])):
        return ";", None  # one column of decimal commas
    example = next(line for line in values if "," in line)
    number = lines.first(len(lines)).index(example) + 1
    return ",", (
        f"Line {number}, {quote(example)}, may be two numbers or one with a "
        "decimal comma: choose the separator (--separator comma) or the decimal mark "
        "(--decimal comma)."
    )
