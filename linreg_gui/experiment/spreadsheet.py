"""Numbers as text for a spreadsheet, with every digit."""

import csv
import io

from .result import Table


def as_text(name: str) -> str:
    """A name that a spreadsheet will not run as a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def table_text(table: Table, separator: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    if table.columns:
        writer.writerow([""] * bool(table.rows) + [as_text(name) for name in table.columns])
    rows = table.values.tolist()
    if table.rows:
        rows = [[as_text(name), *row] for name, row in zip(table.rows, rows, strict=True)]
    writer.writerows(rows)
    return text.getvalue()
