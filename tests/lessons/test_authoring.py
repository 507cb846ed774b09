import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from linreg_gui.experiment.document_file import load_document, save_document
from linreg_gui.lessons.answers import compared, numbers_in
from linreg_gui.tabs.catalogue import settings_of
from tests.driver import LEFT
from tests.shell.file_gestures import CTRL, open_file, wait


def add_scene(lab, title):
    lab.activate(lab.window)
    lab.key(Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    editor = lab.window.lecture.editor
    QTest.keyClicks(editor.form.title, title)
    return editor


def titles(lab):
    return [scene.title for scene in lab.store.document.scenes]


def test_scenes_are_added_reordered_updated_and_deleted_and_all_of_it_undoes(lab):
    start = lab.store.document
    add_scene(lab, "First")
    assert lab.store.undo_depth == 2  # the whole title is one step
    lab.show("sgd.surface")
    editor = add_scene(lab, "Second")
    QTest.keyClicks(editor.form.notes, "Go slowly.")
    QTest.mouseClick(editor.buttons["Up"], LEFT)
    assert titles(lab) == ["Second", "First"] and editor.list.currentRow() == 0
    lab.set({"sgd.surface.eta": 0.3})
    QTest.mouseClick(editor.buttons["Update"], LEFT)

    editor.list.setCurrentRow(1)
    lab.settle()
    assert lab.stage.model.id == "data.fit"
    QTest.mouseClick(editor.buttons["Delete"], LEFT)
    QTest.mouseClick(lab.window.lecture.bar.buttons["Restart"], LEFT)
    lab.settle()
    assert titles(lab) == ["Second"] and lab.settings.eta == 0.3
    assert lab.store.document.scenes[0].notes == "Go slowly."
    while lab.store.undo_depth:
        lab.store.undo()
    assert lab.store.document == start and not editor.form.isEnabled()


def choose(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def test_the_form_sets_what_a_click_does(lab):
    form = add_scene(lab, "Widths").form
    lab.settle()
    (item,) = form.reveal.findItems("Data: fit", Qt.MatchFlag.MatchExactly)
    item.setCheckState(Qt.CheckState.Checked)
    choose(form.sweep, "Width s")
    for typed in ("0,5", "-1"):
        form.end.selectAll()
        QTest.keyClicks(form.end, f"{typed}\r")
    (scene,) = lab.store.document.scenes
    assert (scene.reveal, scene.sweep.path, scene.sweep.end) == (("data.fit",), "basis.width", 0.5)
    assert "must lie between" in lab.window.lecture.editor.error.text()


def answer(lab, text):
    bar = lab.window.lecture.bar
    bar.answer.selectAll()
    QTest.keyClicks(bar.answer, text)
    QTest.keyClick(bar.answer, Qt.Key.Key_Return)
    lab.wait_until(bar.verdict.text)
    return bar.verdict.text()


def test_a_question_is_checked_on_the_students_experiment_and_their_work_is_saved(lab, tmp_path):
    editor = add_scene(lab, "Read it off")
    editor.form.asks.click()
    QTest.keyClicks(editor.form.task, "How large is the error?")
    QTest.keyClicks(editor.form.hints, "Look below.")
    choose(editor.form.check, "The readout “Training RMS”")
    add_scene(lab, "After").close()
    bar = lab.window.lecture.bar
    QTest.mouseClick(bar.buttons["Back"], LEFT)
    QTest.mouseClick(bar.buttons["Hint"], LEFT)
    assert (bar.words.text, bar.help.text) == (
        "How large is the error?",
        "Hint 1 of 1: Look below.",
    )
    assert answer(lab, "0.155") == "Correct."
    lab.set({"basis.size": 0})
    assert answer(lab, "0.155").startswith("Not yet")

    for way, size in (("Next", 7), ("Back", 0)):
        QTest.mouseClick(bar.buttons[way], LEFT)
        assert lab.experiment.basis.size == size
    save_document(tmp_path / "mine.linreg", lab.store.document, "data.fit")
    question = load_document(tmp_path / "mine.linreg", settings_of)[0].scenes[0].question
    assert (question.answer, question.work.basis.size) == ("0.155", 0)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("about −0.86", [-0.86]),
        ("5.0×10⁻⁷", [5e-7]),
        ("5 x 10^-7", [5e-7]),
        ("0,25; -0,0625", [0.25, -0.0625]),
        ("1, 5, 30", [1, 5, 30]),
        ("1,5,30", [1, 5, 30]),
        ("0.25,0.5", [0.25, 0.5]),
        ("w1 = .5", [0.5]),
        ("no idea", []),
    ],
)
def test_answers_are_read_as_students_write_them(text, numbers):
    assert numbers_in(text) == numbers


def test_a_verdict_says_which_number_is_off():
    assert compared("1.02, 3", [1, 2]).message.endswith("number 2.")
    assert compared("1", [1, 2]).message == "Type 2 numbers, in order."


def test_the_first_start_offers_lessons_and_reading_one_leaves_nothing_to_save(lab):
    lecture, banner = lab.window.lecture, lab.window.banner
    lecture.welcome()
    QTest.mouseClick(banner.buttons["First lecture"], LEFT)
    lab.wait_until(lambda: lecture.scenes)
    for _ in range(3):
        QTest.mouseClick(lecture.bar.buttons["Next"], LEFT)
    assert lecture.index == 3 and not lab.window.files.modified
    lab.set({"basis.size": 1})
    assert lab.window.files.modified
    lecture.welcome()
    assert not banner.isVisible()


def test_the_editor_takes_the_keys_to_add_and_save_and_either_undo_keeps_it_in_step(lab, tmp_path):
    editor = add_scene(lab, "First")
    lab.activate(editor)
    caption = editor.form.caption
    caption.setFocus()
    QTest.keyClicks(caption, "Words")
    QTest.keyClick(caption, "z", CTRL)  # the box's own undo
    assert titles(lab) == ["First"] and lab.store.document.scenes[0].caption == ""
    QTest.keyClicks(caption, "Others")
    lab.window.menus.actions["Undo"].trigger()
    assert caption.toPlainText() == lab.store.document.scenes[0].caption == ""
    QTest.keyClick(caption, "k", CTRL)
    lab.window.files.path = tmp_path / "two.linreg"
    QTest.keyClick(editor.form.title, "s", CTRL)
    wait(lab)
    assert len(load_document(tmp_path / "two.linreg", settings_of)[0].scenes) == 2


@pytest.mark.parametrize(
    ("lesson", "index"), [("Exercises", 5), ("Bayesian regression and model selection", 3)]
)
def test_a_changed_scene_that_was_saved_reopens_on_a_scene_of_its_view(
    lab, tmp_path, lesson, index
):
    lecture = lab.window.lecture
    lecture.open_shipped(lesson)
    wait(lab)
    lecture.go_to(index)
    lab.set({"prior.alpha": 0.123})
    lab.window.files.save_to(tmp_path / "mine.linreg")
    wait(lab)
    open_file(lab, tmp_path / "mine.linreg")
    scene = lecture.scenes[lecture.index]
    assert scene.view == lecture.scenes[index].view == lab.stage.model.id
    if lesson == "Exercises":
        assert lecture.index == index and scene.question.work.prior.alpha == 0.123
