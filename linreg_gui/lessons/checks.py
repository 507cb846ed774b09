"""Judges an answer against the live computation on the student's own experiment."""

from ..experiment.document import Scene
from ..experiment.experiment import Experiment
from ..experiment.refusal import Refusal
from ..tabs.catalogue import model_of
from .answers import Verdict, compared, numbers_in

# A question whose check is this followed by a readout's label asks for that readout.
READOUT = "readout:"


def judge(scene: Scene, experiment: Experiment, answer: str) -> Verdict:
    from .exercises import CHECKS  # imports most of the views' models

    check = scene.question.check if scene.question else ""
    if not check:
        return Verdict(None, "Noted. Compare it with the solution.")
    if check in CHECKS:
        try:
            return CHECKS[check](experiment, answer)
        except Refusal as refusal:
            return Verdict(False, str(refusal))
    outcome = model_of(scene.view).run(experiment)
    for readout in outcome.result.readouts if outcome.result else ():
        if check == READOUT + readout.label:
            value = readout.value
            if isinstance(value, str):
                return compared(answer, numbers_in(value))
            return (
                compared(answer, [value], 0)
                if isinstance(value, int)
                else compared(answer, [value])
            )
    return Verdict(None, outcome.problem or f"This experiment has nothing to check for “{check}”.")
