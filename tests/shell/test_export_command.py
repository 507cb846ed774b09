import csv
import re
import runpy

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from linreg_gui.experiment.document import Document, Question, Scene, Sweep
from linreg_gui.experiment.document_file import load_document, save_document
from linreg_gui.experiment.fit import fit_of
from linreg_gui.experiment.imported import start_named
from linreg_gui.shell import export_command
from linreg_gui.shell.export import batch
from linreg_gui.shell.export.films import swept
from linreg_gui.tabs.catalogue import edited, model_of, settings_of, view_ids, views_of
from resources import resource

from .command_line import in_a_process, output_of, refusal_of
from .rendering import frames_of, poppler, rendered, unlike

pytestmark = pytest.mark.usefixtures("qapp")
RUNNING = start_named("running")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "new" / "figures"


@pytest.fixture
def export(out):
    def run(words, *file):
        output_of("export", *file, "--out", out, *words.split())
        return sorted(path.name for path in out.iterdir())

    return run


@pytest.fixture
def far_table(tmp_path):
    rng, path = np.random.default_rng(0), tmp_path / "far.csv"
    x = rng.uniform(0, 1800, 3000)
    rows = np.c_[4155915305 + x, np.sin(x / 300) + rng.normal(0, 0.2, len(x))]
    np.savetxt(path, rows, delimiter=",", header="<b>x</b>,=1+1", comments="")
    return path


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_a_tab_is_drawn_without_a_display(out):
    words = ("export", "--out", out, "--view", "loss", "--pixels", "320x200")
    run = in_a_process(*words, QT_QPA_PLATFORM="xcb", DISPLAY="")
    assert (run.returncode, run.stderr) == (0, b"")
    assert {path.stem for path in out.iterdir()} == set(views_of("loss"))
    assert all(frames_of(path)[0].shape == (200, 320, 3) for path in out.iterdir())


def test_every_view_gives_its_numbers(export, out):
    assert export("--format csv") == sorted(f"{view_id}.csv" for view_id in view_ids())
    for path in out.iterdir():
        assert sum(bool(row["x"] and row["y"]) for row in rows_of(path)) > 3, path.name


@pytest.mark.parametrize("suffix", ["svg", "pdf"])
@pytest.mark.parametrize("view_id", ["data.fit", "geometry.hat"])
def test_vectors_look_like_the_picture(export, out, far_table, view_id, suffix):
    """A crowd far from the origin; then heat maps and a log axis, in the dark theme."""
    more = [far_table] if view_id == "data.fit" else ["--dark", "--set=generator.seed=1"]
    export(f"--view {view_id} --format png --format {suffix} --pixels 1120x630", *more)
    (picture,) = frames_of(out / f"{view_id}.png")
    assert (picture[0, 0].sum() < 100) == ("--dark" in more)
    vectors = rendered(out / f"{view_id}.{suffix}", 1120, 630)
    assert unlike(picture, vectors) < 0.002 < unlike(picture, np.roll(vectors, 4, axis=0))
    if suffix == "svg":
        assert not re.search("<text|font|<b>", (out / f"{view_id}.svg").read_text("utf-8"))


def test_numbers_are_those_of_the_visible_layers(export, out, far_table):
    export('--view data.fit --format csv --set data.fit.hidden=["basis","data.fit"]', far_table)
    rows = rows_of(out / "data.fit.csv")
    assert {row["plot"] for row in rows} == {"data", "weights"}
    assert "fit" not in {row["layer"] for row in rows}
    points = [row for row in rows if row["layer"] == "points"]
    exact = np.loadtxt(far_table, delimiter=",", skiprows=1).tolist()
    assert [[float(row["x"]), float(row["y"])] for row in points] == exact
    assert (points[0]["x_name"], points[0]["y_name"]) == ("<b>x</b>", "'=1+1")


def test_one_plot_after_changed_settings(export, out):
    settings = "--set basis.kind=polynomial --set basis.size=2 --set generator.function=0.5"
    assert export(f"--view data.fit --plot weights --format csv {settings}") == [
        "data.fit.weights.csv"
    ]
    rows = rows_of(out / "data.fit.weights.csv")
    changes = {"basis.kind": "polynomial", "basis.size": 2, "generator.function": "0.5"}
    weights = fit_of(edited(RUNNING, changes)).weights
    assert {row["plot"] for row in rows} == {"weights"}
    assert {row["label"]: float(row["y"]) for row in rows if row["layer"] == "bars"} == dict(
        zip(("w₀", "w₁", "w₂"), weights, strict=True)
    )


def test_a_document_and_its_script_agree(export, out):
    words = "--x 3 --t 11 --view sgd.surface --format linreg --set penalty.kind=lasso"
    assert export(words, resource("data/diabetes.csv")) == ["experiment.linreg"]
    document, view_id = load_document(out / "experiment.linreg", settings_of)
    assert (view_id, document.experiment.penalty.kind) == ("sgd.surface", "lasso")
    export("--format py", out / "experiment.linreg")
    script = runpy.run_path(str(out / "experiment.py"))
    assert_allclose(script["w"], fit_of(document.experiment).weights, rtol=1e-8)


def test_an_animation_ends_on_the_still_picture(export, out, monkeypatch):
    monkeypatch.setattr(batch, "view_ids", lambda: ["data.fit", "sgd.surface"])
    words = "--pixels 560x315 --set sgd.surface.speed=16"
    assert export(f"--format gif --set sgd.surface.step=0 {words}") == ["sgd.surface.gif"]
    export(f"--view sgd.surface {words}")
    frames, (still,) = frames_of(out / "sgd.surface.gif"), frames_of(out / "sgd.surface.png")
    assert len(frames) > 5
    assert unlike(frames[-1], still) == 0 < unlike(frames[0], still)
    assert (frames[0][0, -1] == 255).all()
    with Image.open(out / "sgd.surface.gif") as film:
        assert film.info["loop"] == 0


def test_a_sweep_holds_its_axes_still(export, out):
    export("--view data.fit --plot basis --format gif --sweep basis.size=7:4 --pixels 560x315")
    first, *others = frames_of(out / "data.fit.basis.gif")
    assert len(others) == 3
    for frame in others:
        assert np.array_equal(frame[12:, :26], first[12:, :26])
        assert unlike(frame, first) > 0


@pytest.mark.parametrize("ends", [(0, 10), (1e-9, 1e9), (5, 0.123456), (0, 1e-7)])
def test_a_sweep_runs_from_end_to_end_along_its_slider(ends):
    film = swept(RUNNING, Sweep(path="penalty.lam", start=ends[0], end=ends[1]))
    values = np.array([value for value, _ in film.frames])
    assert (values[0], values[-1]) == ends and len(values) > 40
    ratios = np.diff(np.log(values[values > 0]))[1:]
    assert_allclose(ratios, ratios.mean(), atol=0.02)


def test_a_handout_keeps_answers_back(export, out, tmp_path):
    question = Question(task="Find $w_0$.", hints=("Nudge",), solution="Answer")
    scene = Scene(title="<b>Bumps</b>", view="data.fit", experiment=RUNNING, notes="Private")
    scenes = (
        scene.model_copy(update={"question": question, "reveal": ("readouts",)}),
        scene.model_copy(update={"view": "sgd.surface", "caption": "Downhill"}),
        scene.model_copy(update={"view": "sgd.surface", "caption": "word\n" * 100 + "End"}),
    )
    file = tmp_path / "lecture.linreg"
    save_document(file, Document(title="Week 1", experiment=RUNNING, scenes=scenes), "data.fit")
    assert export("--format handout", file) == ["handout.pdf"]
    text = poppler("pdftotext", out / "handout.pdf", "-").decode()
    for shown in ("Week 1", "1. <b>Bumps</b>", "Find", "Training RMS", "Downhill", "End"):
        assert shown in text
    assert text.count("word") == 100
    assert text.count("?") == len(model_of("data.fit").run(RUNNING).result.readouts)
    assert not re.search("Nudge|Answer|Private", text)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--view data.nothing", "data.fit"),
        ("--view data.fit --plot nothing", "it has data, basis, weights"),
        ("--plot data", "needs --view"),
        ("--set basis.size", "PATH=VALUE"),
        ("--set basis.size=999", "between 0 and 255"),
        ("--set basis.colour=red", "basis has kind"),
        ("--set generator.function=open(x)", "generator.function"),
        ("--format bmp", "invalid choice"),
        ("--format py --format png --pixels big", "1920x1080"),
        ("--pixels 0x100", "each side"),
        ("--pixels 99999999999x100", "each side"),
        ("--pixels 16000x16000", "in all"),
        ("--pixels 16000x16", "times the other"),
        ("--format gif --pixels 5000x5000", "in all"),
        ("--format gif --format csv --view data.fit", "data.fit has no animation"),
        ("--sweep basis.size=0:3", "--format gif"),
        ("--format gif --view data.fit --sweep basis.size", "PATH=FROM:TO"),
        ("--format gif --view data.fit --sweep basis.size=0:inf", "two numbers"),
        ("--format gif --view data.fit --sweep basis.size=0:300", "between 0 and 255"),
        ("--format gif --view data.fit --sweep basis.size=2:2", "another value"),
        ("--format gif --view data.fit --sweep basis.kind=0:1", "no slider"),
        ("--format handout", "no scenes"),
        ("--x 1", "a table"),
        ("missing.linreg", "missing.linreg"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(out, words, cause):
    assert cause in refusal_of("export", "--out", out, *words.split())
    assert not out.parent.exists()


def test_a_file_in_place_of_the_folder(far_table):
    assert "not a folder" in refusal_of("export", "--out", far_table / "figures")


def test_missing_libraries_are_reported(out, monkeypatch):
    monkeypatch.setattr(export_command, "why_qt_cannot_draw", lambda: "Qt needs libGL.so.1.")
    assert "libGL.so.1" in refusal_of("export", "--out", out)
