"""Judges an answer against the live computation on the student's own experiment."""

from typing import TYPE_CHECKING

from ..experiment.document import Question, Scene
from ..experiment.experiment import Experiment
from ..experiment.refusal import Refusal
from ..tabs.catalogue import model_of
from .answers import Part, Verdict, compared, readings_of
lazy from .exercises import CHECKS  # imports several views' models, which start-up does not need

if TYPE_CHECKING:
    from .exercises.asking import Check

# A question whose check is this followed by a readout's label asks for that readout.
READOUT = "readout:"


def _named(check: str) -> Check | None:
    return CHECKS.get(check)


def judge(scene: Scene, experiment: Experiment, answer: str) -> Verdict:
    check = scene.question.check if scene.question else ""
    if not check:
        noted = "Noted. Compare it with the solution."
        return Verdict(None, noted if answer.strip() else "Write your answer first.")
    if named := _named(check):
        try:
            return named.judge(experiment, answer)
        except Refusal as refusal:
            return Verdict(None, str(refusal))
    outcome = model_of(scene.view).run(experiment)
    for readout in outcome.result.readouts if outcome.result else ():
        if check == READOUT + readout.label:
            value = readout.value
            if isinstance(value, str):
                return compared(answer, readings_of(value)[0])
            exact = [Part(readout.label, tolerance=0)] if isinstance(value, int) else []
            return compared(answer, [value], exact)
    return Verdict(None, outcome.problem or f"This experiment has nothing to check for “{check}”.")


def guidance(question: Question) -> str:
    """What to type next, given the answer so far."""
    if (named := _named(question.check)) is None:
        return ""
    if not (parts := named.parts):
        return "Check judges the experiment itself. Words are optional."
    typed = len(readings_of(question.answer)[0])
    if typed >= len(parts):
        return "Press Enter to check."
    if typed:
        return f"Then {parts[typed].name}."
    return f"{len(parts)} numbers, with spaces between. First {parts[0].name}."
