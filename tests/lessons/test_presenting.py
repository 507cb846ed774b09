import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from linreg_gui.experiment.document import Document, Scene, Sweep
from linreg_gui.lessons.speaker import SpeakerView
from linreg_gui.shell.teaching import presenter as presenting
from tests.tabs.situations import running

Key = Qt.Key


@pytest.fixture
def lab(lab):
    scenes = (
        Scene(
            title="<b>Fit</b>",
            caption=r"It costs $5 or $6, with $\lambda = 0$ and a broken $\frac{1}$.",
            notes="Ask for a guess.",
            view="data.fit",
            experiment=running({"basis.size": 5}),
            controls=("basis.size",),
            reveal=("data.fit", "weights", "readouts"),
        ),
        Scene(title="Descend", view="sgd.surface", experiment=running(), play=True),
        Scene(
            title="Widen",
            view="data.fit",
            experiment=running(),
            sweep=Sweep(path="basis.width", start=0.05, end=1.5),
        ),
    )
    lab.store.start_afresh(Document(experiment=running({"basis.size": 9}), scenes=scenes))
    lab.settle()
    return lab


def test_a_clicker_alone_runs_a_lecture(lab):
    presenter = lab.present()
    assert lab.window.isHidden() and list(presenter.slide.controls.controls) == ["basis.size"]
    assert not lab.layer("data.fit").isVisible() and not lab.layer("weights.bars").isVisible()
    assert lab.readout("Training RMS") == "?"
    lab.clicker(Key.Key_PageDown)
    assert lab.layer("data.fit").isVisible() and lab.readout("Training RMS") > 0.1

    lab.clicker(Key.Key_PageDown)
    assert lab.settings.step == 0
    lab.clicker(Key.Key_Right)
    lab.wait_until(lambda: lab.settings.step > 0)
    lab.clicker(Key.Key_PageDown)
    assert lab.settings.step is None and not lab.stage.playback.playing

    lab.clicker(Key.Key_PageDown)
    assert lab.experiment.basis.width == 0.05
    lab.clicker(Key.Key_PageDown)
    lab.wait_until(lambda: 0.05 < lab.experiment.basis.width < 1.5)
    for _ in range(3):
        lab.clicker(Key.Key_PageDown)
    assert lab.experiment.basis.width == 1.5 and presenter.isVisible()

    lab.clicker(Key.Key_PageUp)
    lab.clicker(Key.Key_PageUp)
    assert lab.layer("data.fit").isVisible() and lab.experiment.basis.size == 5


def test_pages_turn_while_a_slider_has_the_focus(lab):
    presenter = lab.present()
    presenter.slide.controls.controls["basis.size"].slider.setFocus()
    lab.clicker(Key.Key_PageDown)
    assert lab.experiment.basis.size == 5 and not presenter.waiting


@pytest.mark.parametrize("key", [Key.Key_B, Key.Key_Period])
def test_blanking_and_the_spotlight(lab, key):
    presenter = lab.present()
    lab.clicker(key)
    assert presenter.grab().toImage().pixelColor(500, 400).name() == "#000000"
    lab.clicker(Key.Key_PageDown)
    assert not presenter.blank.isVisible() and presenter.waiting
    lab.clicker(Key.Key_S)
    assert 50 < presenter.grab().toImage().pixelColor(1020, 4).lightness() < 200


def test_improvising_is_live_and_escape_loses_nothing(lab):
    own, prepared = lab.experiment, lab.store.document.scenes
    lab.present()
    lab.clicker(Key.Key_PageDown)
    lab.click(lab.pixel("data", -0.5, 1))
    improvised = lab.experiment
    assert len(improvised.points) == 31
    lab.clicker(Key.Key_Escape)
    assert lab.window.isVisible() and lab.stage is lab.window.page.stage
    assert lab.experiment is improvised and lab.store.document.scenes == prepared

    assert not lab.present().waiting and lab.experiment is improvised
    lab.clicker(Key.Key_R)
    assert lab.experiment == prepared[0].experiment
    lab.clicker(Key.Key_Escape)
    while lab.store.undo_depth:
        lab.store.undo()
    assert lab.experiment == own


def test_without_scenes_the_current_view_is_presented(lab):
    lab.store.start_afresh(Document(experiment=running({"basis.size": 2})))
    lab.present()
    assert len(lab.result.weights) == 3 and lab.stage.theme.scale > 1.25


def test_text_stays_text_and_mathematics_is_typeset(lab):
    slide = lab.present().slide
    assert slide.title.toPlainText() == "<b>Fit</b>"
    assert slide.caption.toPlainText().startswith("It costs $5 or $6, with \ufffc and")


def test_a_second_display_shows_notes_and_takes_the_clicker(lab, monkeypatch):
    screen = QApplication.primaryScreen()
    monkeypatch.setattr(presenting, "displays", lambda laptop, chosen: (screen, screen))
    speaker = lab.present().speaker
    assert isinstance(speaker, SpeakerView) and speaker.isVisible()
    assert (speaker.notes.text, speaker.coming.text) == ("Ask for a guess.", "Next: Descend")
    assert speaker.timer.text().startswith("0:00:")
    lab.activate(speaker)
    for _ in range(2):
        QTest.keyClick(speaker, Key.Key_PageDown)
    assert speaker.title.text == "Descend"


def test_closing_the_speaker_s_window_brings_back_the_main_one(lab, monkeypatch):
    screen = QApplication.primaryScreen()
    monkeypatch.setattr(presenting, "displays", lambda laptop, chosen: (screen, screen))
    lab.present().speaker.close()
    assert lab.window.lecture.presenter is None and lab.window.isVisible()
