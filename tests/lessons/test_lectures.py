"""The shipped lectures: every scene is replayed in the presenter."""

from functools import cache

import pytest
from PySide6.QtCore import QAbstractAnimation, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from linreg_gui.experiment.changes import has_control
from linreg_gui.experiment.document_file import load_document
from linreg_gui.lessons import scenes
from linreg_gui.lessons.library import lesson_path
from linreg_gui.tabs.catalogue import edited, settings_of, tab_of, view_ids
from linreg_gui.tabs.stage import READOUTS

NETWORK, BAYESIAN = "Linear regression as a network", "Bayesian regression and model selection"
LEAST_PLOT_WIDTH, LEAST_PLOT_HEIGHT = 170, 100


@cache
def lecture(title):
    return load_document(lesson_path(title), settings_of)[0]


def all_scenes():
    return {scene.title: scene for title in (NETWORK, BAYESIAN) for scene in lecture(title).scenes}


def test_the_lectures_cover_every_tab_and_the_first_takes_75_minutes():
    assert len(all_scenes()) == len(lecture(NETWORK).scenes) + len(lecture(BAYESIAN).scenes)
    assert {tab_of(s.view) for s in all_scenes().values()} == set(map(tab_of, view_ids()))
    assert sum(int(scene.notes.split()[0]) for scene in lecture(NETWORK).scenes) == 75


def check_the_words(slide):
    for prose, most_lines in ((slide.title, 1), (slide.caption, 2)):
        assert "$" not in prose.toPlainText()  # a formula that fails stays as it was typed
        assert prose.document().firstBlock().layout().lineCount() <= most_lines


def check_the_picture(lab, scene):
    assert lab.result.readouts and lab.stage.model.id == scene.view
    for plot in lab.canvas.shown_plots():
        assert plot.box.width() >= LEAST_PLOT_WIDTH, (scene.title, plot.name)
        assert plot.box.height() >= LEAST_PLOT_HEIGHT, (scene.title, plot.name)


def check_the_names(lab, scene):
    def parts(plots):
        layers = {f"{plot.name}.{name}" for plot in plots for name in plot.layers}
        return layers | {plot.name for plot in plots}

    hidden = set(lab.settings.hidden)
    assert hidden <= parts(lab.canvas.plots.values()), scene.title
    assert set(scene.reveal) <= (parts(lab.canvas.shown_plots()) | {READOUTS}) - hidden, scene.title


def check_the_controls(slide, scene):
    """Each applies as the scene stands, or once one of the scene's own choices is made."""
    states = [scene.experiment]
    if "loss.decision.loss" in scene.controls:
        states += [edited(states[0], {"loss.decision.loss": x}) for x in ("window", "pinball")]
    for path in scene.controls:
        assert any(has_control(path, state, settings_of) for state in states), (scene.title, path)
    for label in slide.controls.findChildren(QLabel):
        assert label.font().pixelSize() >= slide.stage.theme.font().pixelSize()
    assert sum(control.isVisible() for control in slide.controls.controls.values()) <= 3


def is_moving(presenter):
    playback = presenter.slide.stage.playback
    return presenter.sweep.state() == QAbstractAnimation.State.Running or (
        playback is not None and playback.playing
    )


@pytest.mark.parametrize("title", [NETWORK, BAYESIAN])
def test_a_clicker_alone_goes_through_the_lecture(lab, title):
    lab.store.start_afresh(lecture(title))
    presenter = lab.present((1024, 768))
    for scene in lecture(title).scenes:
        assert presenter.scene == scene and scene.play == scenes.plays(scene)
        assert presenter.isActiveWindow()
        check_the_words(presenter.slide)
        check_the_names(lab, scene)
        check_the_controls(presenter.slide, scene)
        check_the_picture(lab, scene)
        if READOUTS in scene.reveal:
            assert not lab.stage.footer.formulas
        if presenter.waiting:
            QTest.keyClick(presenter, Qt.Key.Key_PageDown)  # a moving picture never settles
            assert is_moving(presenter) == bool(scene.sweep or scene.play)
            if is_moving(presenter):  # a second click skips to the end
                QTest.keyClick(presenter, Qt.Key.Key_PageDown)
            lab.settle()
            assert lab.experiment == edited(scene.experiment, scenes.after_the_click(scene))
            assert lab.stage.footer.formulas
            check_the_picture(lab, scene)
        lab.clicker(Qt.Key.Key_PageDown)
    assert presenter.isVisible()
