"""The files of `linreg export` that need Qt to draw them."""

import re
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence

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

Content = bytes | Iterable[bytes]
STILLS: dict[str, Callable[[Figure], Content]] = {**PICTURES, "csv": plotted_numbers}


def drawn_files(
    document: Document, views: Sequence[str], formats: Sequence[str], arguments: Namespace
) -> Iterator[tuple[str, Content]]:
    """Each file's name and content. No `views` means all of them."""
    pixels, experiment = _pixels(arguments.pixels), document.experiment
    for option in ("plot", "sweep"):
        if getattr(arguments, option) is not None and not views:
            raise Refusal(f"--{option} needs --view, to say which view it is for.")
    sweep = None if arguments.sweep is None else _sweep(experiment, arguments.sweep)
    if "gif" in formats:
        check_pixels(pixels, MOST_PIXELS)
    application()
    start_log()
    if "handout" in formats:
        yield SINGLE_FILES["handout"], handout(document)

    stills, filmed = [suffix for suffix in formats if suffix in STILLS], False
    for view_id in views or view_ids():
        model = model_of(view_id)
        # A view that was asked for by name is refused, not passed over, if nothing in it moves.
        insisted = sweep is not None or view_id in (arguments.view or ())
        films = "gif" in formats and (insisted or bool(model.step_name))
        if not (stills or films):
            continue
        forget()
        outcome = model.run(experiment)
        figure = Figure(view_id, outcome, pixels, Theme(arguments.dark), arguments.plot)
        for suffix in stills:
            yield figure.file_name(suffix), STILLS[suffix](figure)
        if films and (insisted or outcome.problem or outcome.result.last_step):
            filmed = True
            yield figure.file_name("gif"), gif(figure, sweep or animation(view_id, outcome))
    if "gif" in formats and not filmed:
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
