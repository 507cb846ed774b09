"""The files of `linreg export` that need Qt to draw them."""

import re
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence

from ...experiment.document import Document
from ...experiment.experiment import Experiment
from ...experiment.memory import forget
from ...experiment.refusal import Refusal
from ...tabs.catalogue import model_of, view_ids
from ...theme import Theme
from ..application import application
from ..arguments import SINGLE_FILES
from ..preferences import start_log
from .figure import Figure, Pixels, check_pixels
from .films import MOST_PIXELS, Film, animation, sweep_between, swept
from .gif import gif
from .handout import handout
from .pictures import PICTURES
from .plotted import plotted_numbers

File = tuple[str, bytes | Iterable[bytes]]


def drawn_files(
    document: Document, views: Sequence[str], formats: Sequence[str], arguments: Namespace
) -> Iterator[File]:
    """Each file's name and content. No `views` means all of them."""
    pixels, experiment = _pixels(arguments.pixels), document.experiment
    for option in ("plot", "sweep"):
        if getattr(arguments, option) is not None and not views:
            raise Refusal(f"--{option} needs --view, to say which view it is for.")
    sweep = None if arguments.sweep is None else _sweep(experiment, arguments.sweep)
    views, filmed = views or view_ids(), []
    if "gif" in formats:
        check_pixels(pixels, MOST_PIXELS)
        named = arguments.view or ()
        filmed = [each for each in views if sweep or each in named or model_of(each).step_name]
    application()
    start_log()
    if "handout" in formats:
        yield SINGLE_FILES["handout"], handout(document)

    stills = {
        name: make for name, make in {**PICTURES, "csv": plotted_numbers}.items() if name in formats
    }
    films = 0
    for view_id in views if stills else filmed:
        forget()
        outcome = model_of(view_id).run(experiment)
        figure = Figure(view_id, outcome, pixels, Theme(arguments.dark), arguments.plot)
        for suffix, make in stills.items():
            yield figure.file_name(suffix), make(figure)
        if view_id in filmed and (
            sweep or view_id in named or outcome.problem or outcome.result.last_step
        ):
            films += 1
            yield figure.file_name("gif"), gif(figure, sweep or animation(view_id, outcome))
    if "gif" in formats and not films:
        raise Refusal("None of these views has an animation to play. Use --sweep instead.")


def _pixels(text: str) -> Pixels:
    if not (match := re.fullmatch(r"(\d{1,30})[xX×](\d{1,30})", text)):
        raise Refusal(f"--pixels takes a width and a height, such as 1920x1080, not “{text}”.")
    check_pixels(pixels := (int(match[1]), int(match[2])))
    return pixels


def _sweep(experiment: Experiment, text: str) -> Film:
    if not (match := re.fullmatch(r"([^=]+)=([^:]+):([^:]+)", text)):
        raise Refusal(f"--sweep takes PATH=FROM:TO, such as basis.size=0:9, not “{text}”.")
    return swept(experiment, sweep_between(*match.groups()))
