"""Edits to a document's scenes, and the states that a scene passes through when presented."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import ValidationError

from ..experiment.changes import declaration_of, explained, has_control
from ..experiment.document import MAX_SCENES, Document, Scene, Sweep
from ..experiment.experiment import Experiment
from ..experiment.refusal import Refusal
from ..experiment.settings import Number
from ..experiment.slider_scale import SliderScale
from ..tabs.catalogue import edited, model_of, settings_of


def scene_of(experiment: Experiment, view_id: str) -> Scene:
    model = model_of(view_id)
    shown = [path for path in model.controls if has_control(path, experiment, settings_of)]
    return Scene(title=model.title, view=view_id, experiment=experiment, controls=tuple(shown[:3]))


def _with_scenes(document: Document, scenes: Sequence[Scene]) -> Document:
    if len(scenes) > MAX_SCENES:
        raise Refusal(f"A document holds at most {MAX_SCENES} scenes.")
    return document.model_copy(update={"scenes": tuple(scenes)})


def inserted(document: Document, index: int, scene: Scene) -> Document:
    return _with_scenes(document, [*document.scenes[:index], scene, *document.scenes[index:]])


def removed(document: Document, index: int) -> Document:
    return _with_scenes(document, document.scenes[:index] + document.scenes[index + 1 :])


def moved(document: Document, index: int, to: int) -> Document:
    return inserted(removed(document, index), to, document.scenes[index])


def amended(document: Document, index: int, **fields: object) -> Document:
    try:
        scene = Scene.model_validate(dict(document.scenes[index]) | fields)
    except ValidationError as error:
        raise explained(error) from None
    if scene.sweep:
        for value in (scene.sweep.start, scene.sweep.end):
            edited(scene.experiment, {scene.sweep.path: value})
    return inserted(removed(document, index), index, scene)


def retaken(document: Document, index: int, view_id: str) -> Document:
    """The scene with the current state. What it said about another view's parts is dropped."""
    fields: dict[str, object] = {"experiment": document.experiment}
    if view_id != document.scenes[index].view:
        fresh = dict(scene_of(document.experiment, view_id))
        fields = {
            name: fresh[name] for name in ("view", "controls", "reveal", "play", "sweep")
        } | fields
    return amended(document, index, **fields)


def with_question(document: Document, index: int, **fields: object) -> Document:
    question = document.scenes[index].question
    return amended(document, index, question={"task": ""} | dict(question or ()) | fields)


def waits_for_a_click(scene: Scene) -> bool:
    return bool(scene.reveal or scene.sweep or plays(scene))


def plays(scene: Scene) -> bool:
    return scene.play and bool(model_of(scene.view).step_name)


def before_the_click(scene: Scene) -> Experiment:
    changes: dict[str, object] = {f"{scene.view}.step": 0} if plays(scene) else {}
    if scene.sweep:
        changes[scene.sweep.path] = scene.sweep.start
    return edited(scene.experiment, changes)


def after_the_click(scene: Scene) -> dict[str, object]:
    """The changes that a scene's animation and sweep end on."""
    changes: dict[str, object] = {f"{scene.view}.step": None} if plays(scene) else {}
    return changes | ({scene.sweep.path: scene.sweep.end} if scene.sweep else {})


def number_at(path: str) -> tuple[Number, bool] | None:
    """The declaration of a setting that can be swept, and whether it is a whole number."""
    owner, name = declaration_of(path, settings_of)
    control = owner.control(name)
    whole = owner.model_fields[name].annotation is int
    return (control, whole) if isinstance(control, Number) else None


def swept(sweep: Sweep, experiment: Experiment, share: float) -> float:
    """The value part of the way along, on a slider that runs between the sweep's ends."""
    if (declared := number_at(sweep.path)) is None or not 0 < share < 1:
        return sweep.start if share <= 0 else sweep.end
    (number, whole), (low, high) = declared, sorted((sweep.start, sweep.end))
    if number.log and low == 0:  # the true zero lies just beyond the slider's lowest value
        low = min(number.span_for(experiment)[0] or high, high / 100)
    if sweep.start == sweep.end:
        return sweep.end
    scale = SliderScale.of(replace(number, span=(low, high)), experiment, whole)
    start, end = scale.position(sweep.start), scale.position(sweep.end)
    return scale.value(start + share * (end - start))
