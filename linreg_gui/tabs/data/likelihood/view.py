import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.changes import Changes
from ....experiment.result import Role
from ....experiment.shared_settings import HUGE, TINY
from ....plots.areas import Bars, Polygons
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.dots import Dots
from ....plots.handles import Cursor, Handles
from ....plots.lines import BOLD, DASHED, DOTTED, THIN, Curve, Rules
from ....plots.plot import Plot
from ...view import View
from .model import LikelihoodResult, with_weight
from .settings import LikelihoodSettings
from .trial import Balance

BALANCE_AXIS = Axis.of_names("", ("Σ wⱼφⱼ", "+ w₀", "t"))


class Squares(Polygons):
    """Each row gives one upright side. They are square on the screen, whatever the axes' units."""

    def place(self, x: Array, y: Array) -> None:
        side = np.abs(y[:, 1:] - y[:, :1])
        inwards = np.where(x[:, :1] + side > self.plot.box.width(), -side, side)
        super().place(x[:, :1] + inwards * [0, 0, 1, 1], y[:, [0, 1, 1, 0]])


class LikelihoodView(View[LikelihoodSettings, LikelihoodResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (5, 3)
        self.data = data = DataPlot(canvas, title="Your fit", share=5)
        data.points.legend = data.fit.legend = ""
        self.squares = Squares(data, "squares", Role.RESIDUAL, "(t − y)²", outlined=True)
        self.bells = Polygons(data, "bells", Role.FIT, "p(t | x)", outlined=True)
        self.best_curve = Curve(data, "best", Role.OPTIMUM, "best")
        self.lift = Handles(data, "lift", Role.FIT, move=self._lift, along="y", shape="diamond")

        self.weights = weights = Plot(canvas, "weights", "Weights", share=3)
        self.zero = Rules(weights, "zero", Role.GUIDE, width=THIN)
        self.bars = Bars(weights, "bars", Role.FIT, width=0.45, opacity=0.25)
        self.knobs = Handles(weights, "own", Role.FIT, "yours", move=self._move, along="y")
        self.best_weights = Dots(weights, "best", Role.OPTIMUM, "best", size=18, shape="ring")

        self.hill = hill = Plot(canvas, "hill", "Log likelihood", column=1, share=5)
        self.own_hill = Curve(hill, "own", Role.FIT, "yours", width=BOLD)
        self.best_hill = Curve(hill, "best", Role.OPTIMUM, "best", style=DASHED)
        self.summit = Dots(hill, "summit", Role.OPTIMUM, size=18, shape="ring")
        self.noise = Cursor(hill, "noise", move=self._set_noise)
        self.height = Dots(hill, "height", Role.FIT, size=11)
        self.height.setZValue(2000)

        self.balance = balance = Plot(canvas, "bias", "w₀ bridges the means", column=1, share=3)
        self.ground = Rules(balance, "zero", Role.GUIDE, width=THIN)
        self.means = Bars(balance, "means", Role.FIT, width=0.6, opacity=0.55)
        self.step = Curve(balance, "step", Role.RESIDUAL, width=THIN)
        self.target = Rules(balance, "target", Role.DATA, style=DOTTED)
        self.bias = Handles(balance, "bias", Role.FIT, move=self._bridge, along="y")

    def draw(self, settings: LikelihoodSettings, result: LikelihoodResult) -> None:
        self._settings, self._result = settings, result
        revealed = settings.best != "hidden"
        self._draw_data(result, settings.best == "shown")

        own, best = (trial.weights[result.first_bar :] for trial in (result.own, result.best))
        places = np.arange(len(own))
        self.weights.set_axes(*result.weight_axes)
        self.zero.at_y(0)
        self.bars.set(places, own)
        self.knobs.set(places, own)
        self.best_weights.set(places, best if revealed else None)

        hill = result.hill
        self.hill.set_axes(*hill.axes)
        self.own_hill.set(hill.noise, hill.own)
        self.best_hill.set(hill.noise, hill.best if settings.best == "shown" else None)
        self.summit.set([hill.best_noise], result.best.peak if revealed else None)
        self.noise.at(hill.cursor)
        self.height.set([hill.cursor], result.log_likelihood)

        self.balance.wanted = result.balance is not None
        if result.balance:
            self._draw_balance(result.balance, result.balance_axis)

    def _draw_data(self, result: LikelihoodResult, with_best: bool) -> None:
        picture, some = result.picture, result.squared
        self.data.show_picture(picture)
        if picture.predictions is not None:
            sides = np.column_stack([picture.t[some], picture.predictions[some]])
            self.squares.alpha = 0.18 if len(sides) <= 15 else 0.11
            self.squares.set(picture.x[some, None], sides)
        self.bells.set(*result.bells)
        self.best_curve.set(picture.grid, result.best_curve if with_best else None)
        if result.balance and picture.columns and picture.curve is not None:
            at = len(picture.grid) * 9 // 25  # between two bells
            self.lift.set([picture.grid[at]], picture.curve[at])
        else:
            self.lift.clear()

    def _draw_balance(self, balance: Balance, axis: Axis) -> None:
        tops = terms, prediction, target = balance.means
        self.balance.set_axes(BALANCE_AXIS, axis)
        self.ground.at_y(0)
        self.means.rising([0, 1, 2], [0, terms, 0], tops, [Role.RESIDUAL, Role.FIT, Role.DATA])
        self.step.set([-0.3, 1.3], terms)
        self.target.at_y(target)
        self.bias.set([1], prediction)

    def _with_weight(self, index: int, value: float) -> Changes:
        return with_weight(self._result.own.weights, self._settings.best, index, value)

    def _move(self, index: int, _: float, value: float) -> Changes:
        return self._with_weight(index + self._result.first_bar, value)

    def _lift(self, _: int, __: float, y: float) -> Changes:
        return self._with_weight(0, self._result.own.weights[0] + y - self.lift.ys[0])

    def _bridge(self, _: int, __: float, y: float) -> Changes:
        return self._with_weight(0, self._result.own.weights[0] + y - self.bias.ys[0])

    def _set_noise(self, level: float) -> Changes:
        beta = float(f"{level:.3g}") ** -self._result.hill.power
        return LikelihoodSettings.changes(beta=min(max(beta, TINY), HUGE), best_noise=False)


VIEW = LikelihoodView
