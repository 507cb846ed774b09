"""The manual's commands, snippets and links work."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QRawFont

from linreg_gui.shell.commands import main
from linreg_gui.tabs.catalogue import view_ids
from linreg_gui.theme import Theme

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
TEXT = "\n".join(PAGES.values())


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", text):
            assert (page.parent / target).exists(), (page.name, target)


def test_every_view_is_in_the_manual():
    assert [view for view in view_ids() if f"`{view}`" not in PAGES[ROOT / "docs/views.md"]] == []


@pytest.mark.parametrize("line", sorted(set(re.findall(r"^linreg (?:fit|export) .*", TEXT, re.M))))
def test_documented_commands_run(qapp, line, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "resources/data", tmp_path / "resources/data")
    monkeypatch.chdir(tmp_path)
    small = ["--pixels", "320x180"] * ("gif" in line)
    assert main(shlex.split(line)[1:] + small) == 0
    assert capsys.readouterr().out.strip()


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_documented_make_targets_exist():
    targets = set(re.findall(r"(?:^|`)make ([a-z]+)", TEXT, re.M))
    assert {"run", "test"} <= targets
    subprocess.run(["make", "--dry-run", *targets], cwd=ROOT, check=True, capture_output=True)


def test_the_view_in_the_architecture_page_passes_the_contract(tmp_path):
    ignore = shutil.ignore_patterns("__pycache__")
    for part in ("core", "linreg_gui", "resources", "tests"):
        shutil.copytree(ROOT / part, tmp_path / part, ignore=ignore)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    tab = tmp_path / "linreg_gui/tabs/data"
    (tab / "residuals").mkdir()
    files = re.findall(
        r"```python\n# (\w+\.py)\n(.*?)```", PAGES[ROOT / "docs/architecture.md"], re.S
    )
    for name, source in [("__init__.py", ""), *files]:
        (tab / "residuals" / name).write_text(source, "utf-8")
    with (tab / "__init__.py").open("a", encoding="utf-8") as listing:
        listing.write('VIEWS += ("residuals",)\n')
    command = ["-m", "pytest", "-q", "tests/tabs/test_contract.py", "-k", "data.residuals"]
    clean = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    done = subprocess.run([sys.executable, *command], cwd=tmp_path, env=clean, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


def test_the_shipped_typeface_has_every_character_of_the_lessons(qapp):
    font = QRawFont.fromFont(Theme().font())
    text = "".join(file.read_text("utf-8") for file in ROOT.glob("resources/lessons/*"))
    assert [c for c in set(text) if c.isprintable() and not font.supportsCharacter(ord(c))] == []
