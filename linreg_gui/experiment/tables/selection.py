"""Takes the inputs and targets for a fit out of a table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..refusal import MAX_MAGNITUDE, Refusal
from .table import Column, Floats, Table, find, quote


@dataclass(frozen=True, eq=False)
class Selection:
    inputs: Floats  # N × D
    targets: Floats  # N × K
    sigmas: Floats | None
    input_names: tuple[str, ...]
    target_names: tuple[str, ...]
    input_dates: tuple[bool, ...]
    dropped: int
    notes: tuple[str, ...]


def default_columns(table: Table) -> tuple[int, int]:
    """The positions, from 1, of the input and the target to use when none is named."""
    x, t = _first_usable(table, 2, taken=[])
    return x + 1, t + 1


def choose_columns(
    table: Table,
    inputs: Sequence[str | int] = (),
    targets: Sequence[str | int] = (),
    sigma: str | int | None = None,
) -> Selection:
    """Columns go by name or by position from 1. Rows that lack a chosen value are dropped."""
    labels = [column.label for column in table.columns]
    xs, ts, ss = (
        [find(wanted, labels, "column") for wanted in group]
        for group in (inputs, targets, [] if sigma is None else [sigma])
    )
    for j in xs + ts + ss:
        if (xs + ts + ss).count(j) > 1:
            raise Refusal(f"The same column, {quote(labels[j])}, is chosen twice.")
        _check_numeric(table.columns[j])
    spare = _first_usable(table, (not xs) + (not ts), taken=xs + ts + ss)
    xs, ts = xs or spare[:1], ts or spare[-1:]

    keep, notes = np.ones(table.rows, dtype=bool), []
    for j in xs + ts + ss:
        column = table.columns[j]
        if column.doubt:
            raise Refusal(column.doubt)
        usable = column.values > 0 if j in ss else np.isfinite(column.values)
        if (lost := table.lines[keep & ~usable]).size:
            notes.append(_why_dropped(column, lost[:6].tolist(), lost.size, positive=j in ss))
        keep &= usable
    if not keep.any():
        raise Refusal(f"No row is usable. {' '.join(notes)}")

    def values(group: list[int]) -> Floats:
        return np.column_stack([table.columns[j].values[keep] for j in group])

    return Selection(
        inputs=values(xs),
        targets=values(ts),
        sigmas=values(ss)[:, 0] if ss else None,
        input_names=tuple(labels[j] for j in xs),
        target_names=tuple(labels[j] for j in ts),
        input_dates=tuple(table.columns[j].kind == "date" for j in xs),
        dropped=int((~keep).sum()),
        notes=(*notes, *table.left_out),
    )


def _check_numeric(column: Column) -> None:
    if column.kind == "empty":
        raise Refusal(f"The column {quote(column.label)} is empty.")
    if column.kind == "text":
        example = next((f", such as {quote(cell)}" for cell in column.preview if cell), "")
        raise Refusal(f"The column {quote(column.label)} holds text{example}, not numbers.")


def _first_usable(table: Table, wanted: int, taken: list[int]) -> list[int]:
    """A column that only counts the rows is passed over if enough others remain."""
    numeric = [j for j, column in enumerate(table.columns) if column.kind in ("number", "date")]
    free = [j for j in numeric if j not in taken]
    if not numeric:
        raise Refusal("The table has no numeric column.")
    if len(free) < wanted:
        names = ", ".join(quote(table.columns[j].label) for j in numeric[:5])
        mark = " (with decimal commas)" if table.options.decimal == "," else ""
        raise Refusal(f"A fit needs another numeric column: the table has only {names}{mark}.")
    counters = [j for j in free if _counts_rows(table.columns[j].values)]
    for j in counters[: len(free) - wanted]:
        free.remove(j)
    return free[:wanted]


def _counts_rows(values: Floats) -> bool:
    present = values[np.isfinite(values)]
    if present.size < 2 or present[0] not in (0, 1):
        return False
    steps = np.diff(present)
    # A spoilt row leaves a gap, with or without using up a number.
    return bool(((steps == 1) | (steps == np.diff(np.flatnonzero(np.isfinite(values))))).all())


def _why_dropped(column: Column, lines: list[int], count: int, positive: bool) -> str:
    rows, where = ("1 row was", "line") if count == 1 else (f"{count:,} rows were", "lines")
    listed = ", ".join(map(str, lines)) + (", ..." if count > len(lines) else "")
    value = "positive value" if positive else "value"
    note = f"{rows} dropped for having no {value} in {quote(column.label)} ({where} {listed})"
    if column.unusable:
        expected = "a date" if column.kind == "date" else f"a number within ±{MAX_MAGNITUDE:g}"
        note += f"; {column.unusable} is not {expected}"
    return note + "."
