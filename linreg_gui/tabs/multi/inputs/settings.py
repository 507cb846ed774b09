from typing import Annotated, Any

from pydantic import Field

from ....experiment.experiment import Experiment
from ....experiment.settings import Choice, Coordinate, Number, Pitch, Switch, ViewSettings, Yaw

MOST_PER_INPUT = 12

Place = tuple[Coordinate, Coordinate]


def _input(label: str) -> Choice:
    return Choice(
        label=label,
        help="The column along this side of the map.",
        options=lambda e: dict(enumerate(e.points.input_names)),
        when=lambda e: len(e.points.input_names) > 1,
    )


def geographic_columns(names: tuple[str, ...]) -> tuple[int, int] | None:
    """Where longitude and latitude are, if both are among these names."""
    words = [(name.lower().replace("_", " ").split() or [""])[0] for name in names]
    across = [d for d, word in enumerate(words) if word in ("longitude", "long", "lon", "lng")]
    up = [d for d, word in enumerate(words) if word in ("latitude", "lat")]
    return (across[0], up[0]) if across and up else None


class InputsSettings(ViewSettings):
    view_id = "multi.inputs"

    per_input: Annotated[
        int,
        Number(
            label="Bumps per input",
            symbol="k",
            help="The templates start on a k × k grid.",
            low=1,
            high=MOST_PER_INPUT,
            span=(1, 8),
        ),
    ] = 3
    width: Annotated[
        float,
        Number(
            label="Width",
            symbol="s",
            help="How far a template reaches, where the data span −1 to 1.",
            low=1e-3,
            high=100,
            span=(0.05, 2),
            log=True,
        ),
    ] = 0.4
    lam: Annotated[
        float,
        Number(
            label="Ridge penalty",
            symbol="λ",
            help="This view's own. It calms templates that have no data under them.",
            low=0,
            high=1e12,
            span=(1e-4, 100),
            log=True,
        ),
    ] = 0.03
    solid: Annotated[bool, Switch(label="3-D surface", help="Shows y as a height.")] = False
    across: Annotated[int, Field(ge=0), _input("Across")] = 0
    up: Annotated[int, Field(ge=0), _input("Up")] = 1
    yaw: Yaw = 50
    pitch: Pitch = 28
    # Positions are in the mapped units u. Centres that do not number k² give way to the grid.
    centres: Annotated[tuple[Place, ...], Field(max_length=MOST_PER_INPUT**2)] = ()
    probe: Place = (0.3, -0.42)

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        across, up = geographic_columns(experiment.points.input_names) or (0, 1)
        return {"across": across, "up": up}
