import re
from decimal import Decimal
from functools import cache

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from linreg_gui.experiment.document_file import load_document
from linreg_gui.experiment.points import Points
from linreg_gui.lessons.answers import compared
from linreg_gui.lessons.checks import judge
from linreg_gui.lessons.exercises import CHECKS
from linreg_gui.lessons.library import lesson_path
from linreg_gui.tabs.catalogue import edited, settings_of
from linreg_gui.theme import Theme
from linreg_gui.widgets.prose import prose_document
from tests.driver import LEFT
from tests.lessons.worked_exercises import WORKED, seen
from tests.tabs.situations import situations

SHEET = load_document(lesson_path("Exercises"), settings_of)[0]
SCENES = dict(enumerate(SHEET.scenes, 1))
WORK = dict(zip(SCENES, WORKED, strict=True))
ESSAY, PLACING = 12, 14
# The numbers as each solution gives them.
ANSWERS = {
    1: "0.038 0.011 0.0011 3.92 5.0×10⁻⁷ 97.4",
    2: "22 3 7",
    3: "0.94 0.61 1.32",
    4: "0.0293 80",
    5: "−0.83 22,871 247 0.0436",
    6: "6.9×10³ 0.2 0.81",
    7: "0.013 0.0094 0.00034 5",
    8: "3,196 10 47 21",
    9: "0.9 2.157 0.618",
    10: "4 6 4.8×10³",
    11: "0.25 −0.0625 −0.860 1.174",
    13: "0.28 2.52",
    15: "3 6 1.29",
}
# All but plain whole numbers.
QUOTED = re.compile(r"−?\d+(?:(?:\.\d+)?×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|\.\d+|,\d{3})")
PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


@cache
def worked(number):
    return WORK[number](SCENES[number].experiment)


def texts_of(scene):
    return scene.question.task, *scene.question.hints, scene.question.solution


def rounds_to(value, text):
    written = Decimal(text.replace("×10", "e").translate(PLAIN))
    return abs(value - float(written)) <= 0.5001 * 10.0 ** written.as_tuple().exponent


def typed(values):
    return " ".join(f"{value:.3g}" for value in values)


@pytest.fixture
def lab(lab):
    lab.store.start_afresh(SHEET)
    lab.settle()
    return lab


def go_to(lab, number):
    lab.window.lecture.go_to(number - 1)
    lab.settle()
    return lab.window.lecture.bar


def answer(lab, text):
    bar = lab.window.lecture.bar
    bar.answer.clear()
    bar.show_verdict(None)
    bar.answer.insertPlainText(text)
    QTest.keyClick(bar.answer, Qt.Key.Key_Return)
    lab.wait_until(bar.verdict.text)
    return bar.verdict.text()


def test_the_sheet_uses_every_check_once():
    checks = [scene.question.check for scene in SHEET.scenes]
    assert len(checks) == 15 and checks == [*list(CHECKS)[:11], "", *list(CHECKS)[11:]]
    assert all(len(scene.question.hints) == 2 for scene in SHEET.scenes)


@pytest.mark.parametrize("number", SCENES)
def test_quoted_numbers_are_computed_and_mathematics_is_typeset(number, qapp):
    (answers, others), scene = worked(number), SCENES[number]
    for text in texts_of(scene):
        for quoted in QUOTED.findall(text):
            assert any(rounds_to(value, quoted) for value in (*answers, *others)), quoted
        assert "$" not in prose_document(text, Theme(), 13).toPlainText()
    solution = scene.question.solution
    for letter, value, text in zip(
        "abcdef", answers, ANSWERS.get(number, "").split(), strict=False
    ):
        assert rounds_to(value, text)
        part = re.split(r"\([a-f]\)", solution.partition(f"({letter})")[2])[0]
        assert re.search(rf"(?<![\d.]){re.escape(text)}(?!\d)", part), text
    assert len(answers) == len(ANSWERS.get(number, "").split())


def test_every_check_rejects_a_slip_accepts_the_solution_and_follows_the_student(lab):
    for number, solution in ANSWERS.items():
        bar, right = go_to(lab, number), worked(number)[0]
        assert lab.result and lab.canvas.height() > 320, number
        assert answer(lab, solution) == "Correct.", number
        last = "abcdef"[len(right) - 1]
        slip = answer(lab, typed([*right[:-1], 1.2 * right[-1]]))
        assert f"{len(right) - 1} of {len(right)} right. Look again at ({last})" in slip, number

        lab.set(WORKED[WORK[number]])
        assert answer(lab, solution).startswith("Not yet"), number
        assert answer(lab, typed(WORK[number](lab.experiment)[0])) == "Correct.", number
        QTest.mouseClick(bar.buttons["Solution"], LEFT)
        lab.settle()
        assert lab.canvas.height() > 270 and not bar.words.verticalScrollBar().isVisible(), number


def test_doing_what_a_task_says_leaves_its_answer_alone(lab):
    go_to(lab, 5)
    lab.type("sgd.modes.eta", "0.04")
    steps = lab.readout("Flattest: steps")
    lab.set({"sgd.modes.weight_decay": True})
    read = [-0.83, steps, lab.readout("Flattest: steps"), lab.readout("Batch limit 2/λₘₐₓ")]
    assert answer(lab, typed(read)) == "Correct."


def test_placed_points_are_judged(lab):
    go_to(lab, PLACING)
    assert "more than it need be" in answer(lab, "")
    for row, end in enumerate((-1, -1, 1, 1, 1)):
        x, t = lab.experiment.points.inputs[row, 0], lab.experiment.points.targets[row, 0]
        lab.drag(lab.pixel("data", x, t), lab.pixel("data", end, 0.2 * row - 0.7), steps=2)
    assert answer(lab, "At the ends.") == "Correct."
    for x, message in (
        (np.linspace(-1, 1, 5), "more than it need be"),
        ([-2, -2, 2, 2, 2], "between"),
        ([-1, 1] * 3, "exactly 5 points, not 6"),
    ):
        lab.set({"points": Points.of(x, np.zeros(len(x)))})
        assert message in answer(lab, "")


def test_an_essay_is_kept_and_help_comes_a_piece_at_a_time(lab):
    bar, question = go_to(lab, ESSAY), SCENES[ESSAY].question
    assert answer(lab, " ") == "Write your answer first."
    assert answer(lab, "Costs differ.").startswith("Noted")
    assert lab.store.document.scenes[ESSAY - 1].question.answer == "Costs differ."
    for name, text in (
        ("Hint", f"Hint 1 of 2: {question.hints[0]}"),
        ("Hint", f"Hint 2 of 2: {question.hints[1]}"),
        ("Hint", ""),
        ("Solution", f"Solution: {question.solution}"),
    ):
        QTest.mouseClick(bar.buttons[name], LEFT)
        assert (bar.help.text, bar.help.isVisible()) == (text, bool(text))
        assert bar.words.text == question.task
    assert not go_to(lab, 13).help.isVisible()


def test_the_bar_says_which_number_comes_next(lab):
    bar = go_to(lab, 13)
    assert bar.guide.text() == "2 numbers, with spaces between. First (a) λ for σ = 0.2."
    for keys, guide in (("0.28", "Then (b) λ for σ = 0.6."), (" 2.5", "Press Enter to check.")):
        QTest.keyClicks(bar.answer, keys)
        assert bar.guide.isVisible() and bar.guide.text() == guide
    QTest.mouseClick(bar.buttons["Check"], LEFT)
    lab.wait_until(bar.verdict.isVisible)
    assert bar.verdict.text() == "Correct." and not bar.guide.isVisible()


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3,196 0.5", [3196, 0.5]),
        ("3,196", [3.196]),
        ("3,196 10", [3196, 10]),
        ("(a) 1,200", [1200]),
    ],
)
def test_a_comma_may_mark_thousands_or_decimals(text, values):
    assert compared(text, values).correct


@pytest.mark.parametrize(
    "name", ["no points", "one point", "no weights", "no noise", "constant x", "two inputs"]
)
def test_a_degenerate_experiment_gets_a_message(name):
    brief = {"sgd.modes.epochs": 2, "bias-variance.complexity.sets": 2}
    experiment = edited(situations()[name], brief)
    for number, scene in SCENES.items():
        verdict = judge(scene, experiment, "123 " * len(ANSWERS.get(number, "").split()))
        assert not verdict.correct and "went wrong" not in verdict.message, number
        if name == "no points" and not scene.view.startswith(("loss", "bayes.update")):
            assert verdict.message.startswith("There are no points"), number


def test_the_whole_numbers_that_solutions_mention_in_passing():
    assert seen("geometry.hat", SCENES[2].experiment, extra=21, step=None)["Rank"] == "27 of 29"
    assert seen("selection.models", SCENES[15].experiment)["Evidence picks"] == "degree 6"
    broad = seen("selection.models", SCENES[15].experiment, {"prior.alpha": 0.005})
    assert broad["Truly best"] == "degree 3"
