"""Gathers the licence of everything in the bundle into one folder."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from contents import ROOT
from ziafont import Font

_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_SYSTEM_LIBRARY = re.compile(r"(/usr)?/lib(64|/[^/]+)?/lib[^/]+\.so[.\d]*")


def write_notices(sources: Iterable[str], folder: Path) -> None:
    """`sources` are the files that were bundled, where they lie on this machine."""
    files = {Path(source) for source in sources}
    shutil.copytree(ROOT / "packaging/licences", folder)
    shutil.copyfile(ROOT / "LICENSE", folder / "Linear Regression Lab.txt")
    shutil.copyfile(ROOT / "resources/fonts/LICENSE.txt", folder / "Inter Lab font.txt")
    shutil.copyfile(_python_licence(), folder / "Python.txt")
    index = [
        _copy_notices(package, folder)
        for package in metadata.distributions()
        if package.name == "pyinstaller"  # the programs begin with its loader
        or any(Path(str(file.locate())) in files for file in package.files or ())
    ]
    (folder / "index.txt").write_text("".join(sorted(index, key=str.lower)), "utf-8")
    for file in files:
        if file.suffix == ".ttf":  # the formulas' fonts carry their terms inside
            names = Font(file).info.names
            terms = f"{names.copyright}\n\n{names.license}\n\n{names.LicenseURL}\n"
            if "Open Font License" in terms:
                terms += "\nThe licence is given in full in Inter Lab font.txt.\n"
            (folder / f"{file.stem} font.txt").write_text(terms, "utf-8")
        elif _SYSTEM_LIBRARY.fullmatch(str(file)):
            _copy_debian_notice(file, folder)


def _python_licence() -> Path:
    places = (sysconfig.get_path("stdlib"), sys.base_prefix)
    return next(file for place in places if (file := Path(place, "LICENSE.txt")).exists())


def _copy_notices(package: metadata.Distribution, folder: Path) -> str:
    """Returns the package's line in the index."""
    records = [file for file in package.files or () if file.parts[0].endswith(".dist-info")]
    notices = [file for file in records if _NOTICE.search(str(file))]
    # A wheel without a licence file still names its authors and its terms.
    for file in notices or [file for file in records if file.name == "METADATA"]:
        copy = folder.joinpath(package.name, *(p for p in file.parts[1:] if p != "licenses"))
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(file.read_binary())
    about = package.metadata
    terms = about.get("License-Expression") or about.get("License") or ""
    if not terms or "\n" in terms:
        terms = f"see the folder {package.name}"
    return f"{package.name} {package.version}: {terms} (https://pypi.org/project/{package.name})\n"


def _copy_debian_notice(library: Path, folder: Path) -> None:
    if shutil.which("dpkg-query"):
        search = ["dpkg-query", "--search", f"*/{library.parent.name}/{library.name}"]
        owner = subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]
        if owner:
            shutil.copyfile(f"/usr/share/doc/{owner}/copyright", folder / f"{owner}.txt")
            return
    print(f"Add the licence of {library} by hand before passing the bundle on.", file=sys.stderr)
