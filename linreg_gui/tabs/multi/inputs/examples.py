from ...model import Example
from .settings import InputsSettings


def _example(name: str, point: str, **settings: object) -> Example:
    return Example(name, point, InputsSettings.changes(**settings))


EXAMPLES = (
    _example("Nine templates", "Each answers to how near the probe is to its centre."),
    _example("One template", "Drag it to where the fit needs it most.", per_input=1, width=0.6),
    _example("Narrow templates", "Between them, only the bias is left.", per_input=4, width=0.12),
    _example(
        "Many templates, no penalty",
        "The error at the points is small, and the map between them is wild.",
        per_input=6,
        width=0.25,
        lam=0,
    ),
    _example("Many templates, with ridge", "A penalty calms them.", per_input=6, width=0.25),
    _example("The surface in 3-D", "Drag to turn it.", solid=True),
)
