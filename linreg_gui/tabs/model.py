"""Everything about a view but its drawing."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from core.progress import Cancelled

from ..experiment.changes import Changes
from ..experiment.experiment import Experiment
from ..experiment.refusal import Refusal
from ..experiment.result import Result
from ..experiment.settings import ViewSettings

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Example:
    """A named set-up that makes a point. It starts from the view's default settings."""

    name: str
    point: str
    changes: Changes = field(default_factory=dict)
    # "running" or the name of a shipped data set. None keeps the user's data and model.
    start: str | None = None

    @property
    def replaces_data(self) -> bool:
        redraws = any(path == "points" or path.startswith("generator.") for path in self.changes)
        return self.start is not None or redraws


@dataclass(frozen=True)
class Outcome:
    """A result with the experiment that it came from, or the reason why there is none."""

    experiment: Experiment
    settings: Any
    result: Any
    problem: str = ""


@dataclass(frozen=True)
class Action:
    """A button. `changes` runs on the window's thread, so it only rearranges what is computed."""

    label: str
    help: str
    changes: Callable[[Outcome], Changes]
    when: Callable[[Experiment], bool] = lambda experiment: True


@dataclass(frozen=True, kw_only=True)
class ViewModel:
    settings: type[ViewSettings]
    title: str
    # One sentence: what to try, and what to notice.
    hint: str
    # A paragraph for the help key.
    about: str
    compute: Callable[[Experiment, Any], Result]
    # Setting paths, shared or the view's own: those always in sight, and those under "More".
    controls: tuple[str, ...]
    more: tuple[str, ...] = ()
    examples: tuple[Example, ...]
    actions: tuple[Action, ...] = ()
    # What the playhead counts, for a view with `AnimatedSettings`.
    step_name: str = ""

    @property
    def id(self) -> str:
        return self.settings.view_id

    def run(self, experiment: Experiment, with_tables: bool = False) -> Outcome:
        """Only cancellation escapes: whatever goes wrong, the window lives on."""
        try:
            settings = experiment.settings(self.settings)
            result = self.compute(experiment, settings)
            if with_tables:
                _ = result.tables
            return Outcome(experiment, settings, result)
        except Cancelled:
            raise
        except Refusal as refusal:
            return Outcome(experiment, None, None, str(refusal))
        except Exception as error:
            log.exception("Computing %s failed", self.id)
            return Outcome(experiment, None, None, unexpected(error))


def unexpected(error: BaseException) -> str:
    return f"Something went wrong ({type(error).__name__}: {error}). The log has the details."
