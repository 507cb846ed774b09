"""What can be typed after `linreg`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import NoReturn

from ..experiment.refusal import Refusal
lazy from ..experiment.tables import ReadOptions, Selection, choose_columns, read_table

# The formats that give one file for the whole document, and its name.
SINGLE_FILES = {"py": "experiment.py", "linreg": "experiment.linreg", "handout": "handout.pdf"}
FORMATS = ("png", "pdf", "svg", "gif", "csv", *SINGLE_FILES)
READ_OPTIONS = {
    "sheet": "a workbook's sheet, by name or by position from 1",
    "separator": "tab, semicolon, bar, comma or space",
    "decimal": "point or comma",
    "date_order": "dmy, mdy or ymd",
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See {self.prog} --help.")


def parser() -> ArgumentParser:
    linreg = _Parser(prog="linreg", description="Linear Regression Lab, without its window.")
    commands = linreg.add_subparsers(dest="command", required=True, metavar="{fit,export}")
    for name, purpose, add_options in (
        ("fit", "fit a linear model to a table", _add_fit_options),
        ("export", "write figures, numbers or scripts", _add_export_options),
    ):
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        add_options(command)
        _add_table_options(command)
    return linreg


def _add_table_options(command: ArgumentParser) -> None:
    add = command.add_argument_group("reading a table").add_argument
    add(
        "--x",
        action="append",
        metavar="COLUMN",
        help="an input, by name or by position from 1; several give a linear fit",
    )
    add("--t", metavar="COLUMN", help="the target")
    for name, help in READ_OPTIONS.items():
        add(f"--{name.replace('_', '-')}", help=help)


def _add_fit_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add("file", type=Path, metavar="TABLE", help="a text table or a workbook")
    add(
        "--basis",
        default="polynomial",
        metavar="NAME",
        help="polynomial (the default), gaussian, logistic, tanh, fourier, haar or spline",
    )
    add("--size", type=int, default=1, metavar="K", help="basis functions besides the bias (1)")
    add("--no-bias", action="store_true", help="leave out the constant term")
    one_of = command.add_mutually_exclusive_group().add_argument
    one_of("--ridge", type=float, metavar="L", help="add L/2 times the sum of squared weights")
    one_of("--lasso", type=float, metavar="L", help="add L/2 times the sum of absolute weights")
    one_of("--quantile", type=float, metavar="A", help="fit this quantile; 0.5 is the median")
    add("--json", action="store_true", help="print one JSON object")


def _add_export_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="a table or a .linreg file")
    add("--out", required=True, type=Path, metavar="FOLDER", help="made if it does not exist")
    add("--view", action="append", metavar="TAB[.VIEW]", help="all of them by default")
    add("--set", action="append", metavar="PATH=VALUE", help="such as basis.size=9")
    add("--format", action="append", choices=FORMATS, help="png by default")
    add("--pixels", default="1920x1080", metavar="WIDTHxHEIGHT", help="%(default)s by default")
    add("--dark", action="store_true", help="use the dark theme")
    add("--plot", metavar="NAME", help="only this plot of the view")
    add("--sweep", metavar="PATH=FROM:TO", help="for a GIF: move this setting along its slider")


def chosen_columns(arguments: Namespace) -> Selection:
    """The table, read and selected as the options say."""
    options = ReadOptions(**{name: getattr(arguments, name) for name in READ_OPTIONS})
    targets = [] if arguments.t is None else [arguments.t]
    return choose_columns(read_table(arguments.file, options), arguments.x or [], targets)
