"""On import, checks that `solver` and `vision` are ours, and not a user's files of those names."""

import sys
from importlib.util import find_spec
from pathlib import Path


def _check(name: str) -> None:
    spec = getattr(sys.modules[name], "__spec__", None) if name in sys.modules else find_spec(name)
    if spec is None:
        return  # the import itself will say that it is missing
    found = Path(next(iter(spec.submodule_search_locations or []), spec.origin or name))
    if found.resolve() != (Path(__file__).parent.parent / name).resolve():
        raise ImportError(
            f"{str(found)!r} is in the way of ginlens's own {name!r} package: "
            "rename it, or run Python from another folder."
        )


_check("solver")
_check("vision")
