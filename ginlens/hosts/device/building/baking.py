"""Run in Pyodide at the end of a build, to do once what would slow every start.

It compiles each module that gets imported and each template, and draws the first screen. A build
whose Python cannot run in the browser therefore fails here, and not on a visitor's phone.
"""

import json
import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

import ginlens
from ginlens.hosts.device import host
from ginlens.page.render import TEMPLATES

LIBRARY, BAKED = Path("/library"), Path("/baked")
_IMPORTED_LATE = ("numpy.ma", "encodings.cp437", "encodings.utf_8_sig")
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # there is no source to check it against


def _compiled(source: bytes, path: str) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True)
    return MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)


def _first_screen() -> str:
    host.COMPILED_TEMPLATES.mkdir()
    page = host.Host(import_module("browser"))  # which bake.js provides
    for name in TEMPLATES.list_templates(["html"]):
        TEMPLATES.get_template(name)
    response = json.loads(page.answer(json.dumps({"id": ""})))
    if "error" in response:
        raise RuntimeError(response["error"])
    return str(response["html"])


def _compile_imported() -> None:
    """The rest stay as source, and can still be imported."""
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    for file in list(LIBRARY.rglob("*.py")):
        if str(file) in imported:
            file.with_suffix(".pyc").write_bytes(_compiled(file.read_bytes(), str(file)))
            file.unlink()
    standard = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(standard) as old, zipfile.ZipFile(BAKED / "standard.zip", "w") as new:
        for entry in old.infolist():
            path, content = f"{standard}/{entry.filename}", old.read(entry)
            if path in imported:
                entry = zipfile.ZipInfo(entry.filename + "c")
                content = _compiled(content, path)
            new.writestr(entry, content, zipfile.ZIP_STORED)


def bake() -> None:
    (BAKED / "first.html").write_text(_first_screen(), encoding="utf-8")
    ginlens.advise("AC 3C 5D 7D 9H JH KS 2S 4H 6C", upcard="8S")
    for name in _IMPORTED_LATE:
        import_module(name)
    _compile_imported()


if __name__ == "__main__":
    bake()
