import json
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.progress import Cancelled, watched_by
from linreg_gui.experiment import document_text, document_tree
from linreg_gui.experiment.design import as_straight_line, design_of
from linreg_gui.experiment.document import Document, Question, Scene, Sweep
from linreg_gui.experiment.document_file import load_document, save_document
from linreg_gui.experiment.fit import fit_design
from linreg_gui.experiment.imported import on_table, start_named
from linreg_gui.experiment.points import Points
from linreg_gui.experiment.refusal import Refusal
from linreg_gui.tabs.catalogue import edited, settings_of

VERSION_1 = Path(__file__).parent / "saved" / "version-1.linreg"
SCENE = {"title": "One", "view": "data.fit", "experiment": {}}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("documents") / "work.linreg"


def loaded(path, tree):
    path.write_text(json.dumps(tree))
    return load_document(path, settings_of)


def assert_round_trip(path, document):
    save_document(path, document, "sgd.surface")
    assert load_document(path, settings_of) == (document, "sgd.surface")


def random_table(rows):
    return Document(
        experiment=on_table(Points.of(*np.random.default_rng(0).normal(size=(2, rows))))
    )


def test_a_version_1_file_still_opens():
    document, view_id = load_document(VERSION_1, settings_of)
    experiment, (scene,) = document.experiment, document.scenes
    assert (document.title, view_id) == ("Sales", "sgd.surface")
    assert experiment.points.target_names == ("Sales, €",)
    assert experiment.points.dates == (0,)
    assert experiment.points.sigmas.tolist() == [0.5, 0.5, 1, 1]
    assert experiment.settings(settings_of(view_id)).eta == 0.02
    assert scene.experiment.points is experiment.points
    assert (scene.experiment.penalty.kind, scene.sweep.end) == ("ridge", 10)
    line = fit_design(design_of(as_straight_line(experiment))).predictions
    assert line == pytest.approx([1.08, 2.21, 3.34, 4.47])


def test_a_shared_table_is_written_once_and_a_row_a_line(path):
    running = start_named("running")
    other = edited(running, {"basis.size": 3, "sgd.surface.start": (1, 2), "kept": (((0, 1),),)})
    scene = Scene(
        title="One",
        view="data.fit",
        experiment=other,
        sweep=Sweep(path="basis.size", start=0, end=9),
        question=Question(task="Why?", hints=("a", "b"), work=start_named("longley")),
    )
    assert_round_trip(path, Document(experiment=running, scenes=(scene, scene)))
    tree = json.loads(path.read_text("utf-8"))
    assert len(tree["tables"]) == 2
    assert (
        sum(line.startswith("        [") for line in path.read_text("utf-8").splitlines())
        == 30 + 16
    )
    assert set(tree["experiment"]["basis"]) == set(type(running.basis).model_fields)


@given(
    st.lists(st.tuples(*[st.floats(-1e100, 1e100)] * 2), max_size=5),
    st.text(st.characters() | st.sampled_from('\udc80"\\\n')),
)
def test_numbers_and_names_come_back_exactly(path, rows, name):
    values = np.array(rows).reshape(-1, 2)
    points = Points(values[:, :1], values[:, 1:], (name,), ('"rows": [',), title=name)
    assert_round_trip(path, Document(experiment=on_table(points)))
    again = load_document(path, settings_of)[0].experiment.points
    assert again.inputs.tobytes() == points.inputs.tobytes()


def test_a_large_table_needs_little_memory_and_is_outside_the_size_limit(path, monkeypatch):
    monkeypatch.setattr(document_text, "MAX_FILE_BYTES", 10_000)
    monkeypatch.setattr(document_text, "BYTES_PER_BLOCK", 20_000)
    document = random_table(30_000)
    assert_round_trip(path, document)
    tracemalloc.start()
    load_document(path, settings_of)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * document.experiment.points.nbytes
    with pytest.raises(Refusal, match="a file may hold"):
        loaded(path, {"version": 1, "title": "x" * 20_000})


def test_another_layout_or_line_end_reads_the_same(path):
    expected = load_document(VERSION_1, settings_of)
    assert loaded(path, json.loads(VERSION_1.read_bytes())) == expected
    path.write_bytes(b"\xef\xbb\xbf" + VERSION_1.read_bytes().replace(b"\n", b"\r\n"))
    assert load_document(path, settings_of) == expected


def test_a_cancelled_save_leaves_the_old_file(tmp_path):
    def cancel(done):
        if done:
            raise Cancelled

    (path := tmp_path / "work.linreg").write_text("old")
    with pytest.raises(Cancelled), watched_by(cancel):
        save_document(path, random_table(20_000), "data.fit")
    assert (list(tmp_path.iterdir()), path.read_text("utf-8")) == ([path], "old")


def test_recipes(path):
    changes = {"generator.count": 5, "basis.size": 2, "sgd.surface.eta": 0.01}
    first = SCENE | {"view": "sgd.surface", "experiment": {"set": changes}, "notes": ["a", "b"]}
    question = {"task": "Why?", "hints": [["c", "d"], "e"], "work": {"start": "engel"}}
    second = SCENE | {"experiment": {"set": {"points": [[0, 1], [1, 3]]}}, "question": question}
    document, view_id = loaded(path, {"version": 1, "scenes": [first, second]})
    one, two = document.scenes
    assert view_id == "sgd.surface"
    assert document.experiment == one.experiment == edited(start_named("running"), changes)
    assert (one.notes, two.question.hints) == ("a b", ("c d", "e"))
    assert two.experiment.points == Points.of([0, 1], [1, 3])
    assert two.question.work == start_named("engel")


def test_recipes_share_what_they_draw_and_cannot_draw_without_end(path, monkeypatch):
    def drawing(seeds):
        scenes = [SCENE | {"experiment": {"set": {"generator.seed": seed}}} for seed in seeds]
        return loaded(path, {"version": 1, "scenes": scenes})[0].scenes

    monkeypatch.setattr(document_tree, "MOST_DRAWN", 70)
    assert len({id(scene.experiment.points) for scene in drawing([1, 2] * 5)}) == 2
    with pytest.raises(Refusal, match=r"scenes\.2\.experiment\.set: .* 70 points"):
        drawing([1, 2, 3])


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('"version": 1', '"version": 7', "version 7"),
        ('"version": 1', '"version": true', "version:"),
        ('"format": "linreg"', '"format": "other"', "not a .linreg"),
        ('"view": "sgd.surface"', '"view": "sgd.nope"', "view: There is no view"),
        ('"view": "data.fit"', '"view": "os.path"', "scenes.0.view"),
        ('"size": 1', '"size": 999', "experiment.basis.size: must lie between"),
        ('"size": 1', '"size": 1, "size": 2', "“size” is given twice"),
        ('"size": 1', '"si\\nze": 1', "experiment.basis.si ze: there is no such field"),
        ('"size": 1', '"size": ' + "9" * 5000, "digits"),
        ('"eta": 0.02', '"eta": NaN', "experiment.views.sgd.surface.eta"),
        ('"points": "table-1"', '"points": "gone"', "experiment.points"),
        ('["penalty.lam"]', '["penalty.lamb"]', "scenes.0.controls.0"),
        ('["penalty.lam"]', '["frame"]', "has no control"),
        ('"path": "penalty.lam"', '"path": "basis.kind"', "scenes.0.sweep.path"),
        ('"start": 0.01', '"start": -1', "scenes.0.sweep.start"),
        ('"dates": [0]', '"dates": [1]', "tables.table-1: dates"),
        ("3.0, 0.5]", "3.0]", "tables.table-1.rows.1: needs 3 numbers"),
        ("3.0, 0.5]", "true, 0.5]", "tables.table-1.rows.1.1"),
        ("3.0, 0.5]", '"3", 0.5]', "tables.table-1.rows.1.1"),
        ("3.0, 0.5]", "1e999, 0.5]", "tables.table-1.rows: Numbers must be finite"),
        ("3.0, 0.5]", "3.0,]0.5", "not valid JSON at line {line}"),
        ("3.0, 0.5]", "3 .0, 0.5]", "not valid JSON at line {line}"),
        ("5.1, 1.0]", "5.1 1.0]", "not valid JSON at line {line}"),
        ('"kept": []', '"kept": ' + "[" * 100 + "]" * 100, "experiment: its brackets are nested"),
        ('"kept": []', '"kept": ' + "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda text: text[:24],
)
def test_a_fault_is_named(path, old, new, named):
    text = VERSION_1.read_text("utf-8")
    path.write_text(text.replace(old, new, 1), "utf-8")
    with pytest.raises(Refusal) as refusal:
        load_document(path, settings_of)
    assert named.format(line=text[: text.index(old)].count("\n") + 1) in str(refusal.value)


def test_what_is_no_document_is_refused(tmp_path):
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n")
    for name, cause in (("gone", "does not exist"), (".", "not a file"), ("picture", "UTF-8")):
        with pytest.raises(Refusal, match=cause):
            load_document(tmp_path / name, settings_of)


def assert_opens_or_refuses(path):
    try:
        document, _ = load_document(path, settings_of)
    except Refusal as refusal:
        assert len(str(refusal).splitlines()) == 1
        assert len(str(refusal)) < 500
    else:
        assert_round_trip(path, document)


def places(value):
    """Every holder in a JSON tree, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


WORDS = st.sampled_from(
    ["table-1", "data.fit", "points", "set", "rows", "views", "generator", "generator.count", "."]
) | st.text(max_size=4)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 3) | st.just(10**400) | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=200)
@given(st.integers(0, 1000), VALUES, st.none() | WORDS, st.booleans())
def test_any_edited_value_opens_or_is_refused(path, position, value, renamed, has_experiment):
    tree = json.loads(VERSION_1.read_bytes())
    changes = {"generator.count": 3, "points": [[0, 1]], "sgd.surface.start": [1, 2]}
    tree["scenes"].insert(0, SCENE | {"experiment": {"start": "running", "set": changes}})
    if not has_experiment:
        del tree["experiment"]
    everywhere = list(places(tree))
    holder, key = everywhere[position % len(everywhere)]
    holder[renamed if renamed is not None and isinstance(holder, dict) else key] = value
    path.write_text(json.dumps(tree))
    assert_opens_or_refuses(path)


@settings(max_examples=100)
@given(st.integers(1, 2500), st.integers(0, 30), st.binary(max_size=3) | st.just(b"],\n["))
def test_any_damaged_text_opens_or_is_refused(path, from_end, length, put):
    text = VERSION_1.read_bytes()
    path.write_bytes(text[:-from_end] + put + text[-from_end:][length:])
    assert_opens_or_refuses(path)


def test_the_documented_example_opens(path):
    page = (Path(__file__).parents[2] / "docs" / "files.md").read_text(encoding="utf-8")
    document, _ = loaded(path, json.loads(page.split("```json")[1].split("```")[0]))
    assert [len(scene.experiment.points) for scene in document.scenes] == [10, 235]
