"""Every handler, and all that it may import later, imports from the built layer's contents alone.

    python3.13 -I -S .ci/check_layer.py BUILD TWIN

The layer in BUILD is for arm64, whose compiled libraries another machine cannot load. TWIN is the same recipe made
for this machine. The two must hold the same Python files and the same extension modules, the layer's must be for
arm64, and then the imports are made from TWIN, with no site-packages.
"""

import ast
import contextlib
import hashlib
import importlib
import runpy
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

LAMBDA_LIMIT = 250 * 2**20  # bytes, unpacked
ELF_MACHINE, AARCH64 = slice(18, 20), b"\xb7\x00"


def main(build: Path, twin: Path) -> None:
    assert sys.version_info[:2] == (3, 13) and sys.flags.isolated and sys.flags.no_site, __doc__
    layer, twin = build / "CoreLayer" / "python", twin / "python"
    unlike = modules(layer).items() ^ modules(twin).items()
    assert not unlike, f"The twin differs: {sorted(unlike)[:6]}"
    for library in layer.rglob("*.so"):
        assert library.read_bytes()[ELF_MACHINE] == AARCH64, f"{library} is not for arm64"
    assert list(layer.glob("masthead/__pycache__/*.cpython-313.pyc")), "The layer has no bytecode"
    size = sum(path.stat().st_size for path in layer.rglob("*"))
    assert size < LAMBDA_LIMIT, f"{size:,} bytes is too big"

    sys.path.insert(0, str(twin))
    handlers = sorted(build.glob("*Function/app.py"))
    assert len(handlers) == len(list(Path("functions").glob("*/app.py"))), "A function was not built"
    for handler in handlers:
        assert callable(runpy.run_path(str(handler))["handler"])
    for source in (*handlers, *twin.glob("masthead/**/*.py")):
        for name in imports(ast.parse(source.read_bytes())):
            importlib.import_module(name)
    load_the_panel(twin.parent)
    print(f"{len(handlers)} handlers import from the layer alone. It is {size / 2**20:.0f} MB.")


def load_the_panel(opt: Path) -> None:
    """Lambda unpacks both layers into one folder, where the code must find the panel."""
    from masthead import wiring
    from masthead.settings import Settings

    shutil.copytree("personas", opt, dirs_exist_ok=True)
    with contextlib.chdir(opt / "python"):
        assert wiring.panel(Settings.read()).members


def modules(site: Path) -> dict[str, str]:
    """Python files with their digests, and extension modules by name."""
    sources = {
        str(path.relative_to(site)): hashlib.sha256(path.read_bytes()).hexdigest() for path in site.rglob("*.py")
    }
    return sources | {str(path.relative_to(site)).split(".")[0]: "compiled" for path in site.rglob("*.cpython-*.so")}


def imports(node: ast.AST) -> Iterator[str]:
    """Those inside functions too, which is where the adapters are imported."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        yield node.module
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
