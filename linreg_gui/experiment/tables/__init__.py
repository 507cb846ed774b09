"""The one table reader, shared by the window and the command line."""

from .reading import read_table, read_text
from .selection import Selection, choose_columns, default_columns
from .table import DATE_ORDERS, DECIMALS, SEPARATORS, Column, ReadOptions, Table

__all__ = [
    "DATE_ORDERS",
    "DECIMALS",
    "SEPARATORS",
    "Column",
    "ReadOptions",
    "Selection",
    "Table",
    "choose_columns",
    "default_columns",
    "read_table",
    "read_text",
]
