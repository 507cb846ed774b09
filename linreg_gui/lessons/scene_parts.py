"""What an author can choose from for one scene."""

from dataclasses import dataclass

from ..experiment.changes import declaration_of, has_control, shared_paths
from ..experiment.document import Scene
from ..experiment.settings import Span
from ..tabs.catalogue import model_of, settings_of
from ..tabs.stage import READOUTS, Stage
from .checks import READOUT
from .scenes import number_at


@dataclass(frozen=True)
class SceneParts:
    # Each maps a name in the file to its label.
    controls: dict[str, str]
    layers: dict[str, str]
    checks: dict[str, str]
    # The settings that can be swept, with their sliders' ranges.
    spans: dict[str, Span]
    animated: bool


def parts_of(scene: Scene, stage: Stage | None) -> SceneParts:
    """Layers and readouts are read off the stage, if it shows the scene's view."""
    model, controls, spans = model_of(scene.view), {}, {}
    for path in (
        *model.controls,
        *model.more,
        *shared_paths("basis", "penalty", "prior", "generator"),
    ):
        owner, name = declaration_of(path, settings_of)
        if (control := owner.control(name)) and has_control(path, scene.experiment, settings_of):
            controls[path] = f"{control.label} {control.symbol}".strip()
            if number := number_at(path):
                spans[path] = number[0].span_for(scene.experiment)
    layers, checks = {READOUTS: "The readouts"}, {"": "Free text"}
    if stage is not None and stage.model is model:
        for plot in stage.canvas.shown_plots():
            name = plot.name.replace("_", " ").capitalize()
            layers[plot.name] = f"{name}: the whole plot"
            layers |= {
                f"{plot.name}.{each.name}": f"{name}: {each.legend}"
                for each in plot.legend_layers()
            }
        checks |= {
            READOUT + each.label: f"The readout “{each.label}”" for each in stage.footer.readouts
        }
    return SceneParts(controls, layers, checks, spans, bool(model.step_name))
