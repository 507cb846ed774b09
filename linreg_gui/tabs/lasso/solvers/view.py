import numpy as np

from ....experiment.changes import Changes
from ....experiment.result import Role
from ....plots.areas import Band, Bars
from ....plots.canvas import Canvas
from ....plots.dots import Dots
from ....plots.handles import Cursor
from ....plots.lines import BOLD, DASHED, DOTTED, NORMAL, SOLID, THIN, Curve, Rules
from ....plots.plot import Plot
from ...view import View
from .model import COLOURS, SolversResult
from .race import SOLVERS
from .settings import SolversSettings

STYLES = {"ista": DASHED, "fista": SOLID, "coordinate": DOTTED}


def _move_playhead(step: float) -> Changes:
    return {"lasso.solvers.step": round(step)}


class SolversView(View[SolversSettings, SolversResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (1, 1)
        self.race = Plot(canvas, "race", "Race")
        self.tracks = {
            solver: Curve(self.race, solver, COLOURS[solver], name, style=STYLES[solver])
            for solver, name in SOLVERS.items()
        }
        self.heads = Dots(self.race, "now", Role.INK, size=11)
        self.playhead = Cursor(self.race, "playhead", move=_move_playhead)
        self.playhead.describe = lambda _, step, __: f"step {round(step):,}"

        self.conditions = plot = Plot(canvas, "conditions", "c = Φᵀ(t − Φw)", column=1, share=5)
        self.band = Band(plot, "band", Role.OPTIMUM, opacity=0.09)
        self.correlations = Bars(plot, "correlations", Role.GUIDE, "w = 0")
        self.edges = Rules(plot, "edges", Role.OPTIMUM, "±λ/2", style=DASHED, width=THIN)

        self.weights = plot = Plot(canvas, "weights", column=1, share=4)
        self.zero = Rules(plot, "zero", Role.GUIDE, width=THIN)
        self.bars = Bars(plot, "bars", Role.GUIDE)
        self.exact = Dots(plot, "exact", Role.OPTIMUM, "exact w*", size=8, shape="diamond")

    def draw(self, settings: SolversSettings, result: SolversResult) -> None:
        self.race.set_axes(*result.race_axes)
        for solver, track in result.tracks.items():
            self.tracks[solver].width = BOLD if solver == settings.solver else NORMAL
            self.tracks[solver].set(*track)
        steps, values = np.transpose([(x[-1], y[-1]) for x, y in result.tracks.values()])
        self.heads.set(steps, values, [COLOURS[solver] for solver in result.tracks])
        self.playhead.at(result.step)

        index, colour = result.index_axis, COLOURS[settings.solver]
        places, edge = np.arange(len(result.weights)), result.band_edge
        self.conditions.set_axes(index, result.correlation_axis)
        self.band.between([index.low, index.high], -edge, edge)
        self.edges.at_y([-edge, edge])
        colours = [colour if on else Role.GUIDE for on in result.switched_on]
        self.correlations.set(places, result.correlations, colours)

        self.weights.title = f"Weights: {SOLVERS[settings.solver]}"
        self.weights.set_axes(index, result.weight_axis)
        self.zero.at_y(0)
        self.bars.set(places, result.weights, colours)
        self.exact.set(places, result.exact)


VIEW = SolversView
