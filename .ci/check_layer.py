"""Every handler, and all that it may import later, imports from the built layer's contents alone.

    python3.13 -I -S .ci/check_layer.py BUILD

The Python must be for arm64, as Lambda's is.
"""

import ast
import contextlib
import importlib
import platform
import runpy
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

LAMBDA_LIMIT = 250 * 2**20  # bytes, unpacked


def main(build: Path) -> None:
    assert sys.version_info[:2] == (3, 13) and sys.flags.isolated and sys.flags.no_site, __doc__
    assert platform.machine() == "aarch64", __doc__
    layer = build / "CoreLayer" / "python"
    assert list(layer.glob("masthead/__pycache__/*.cpython-313.pyc")), "The layer has no bytecode"
    size = sum(path.stat().st_size for path in layer.rglob("*"))
    assert size < LAMBDA_LIMIT, f"{size:,} bytes is too big"

    sys.path.insert(0, str(layer))
    handlers = sorted(build.glob("*Function/app.py"))
    assert len(handlers) == len(list(Path("functions").glob("*/app.py"))), "A function was not built"
    for handler in handlers:
        assert callable(runpy.run_path(str(handler))["handler"])
    for source in (*handlers, *layer.glob("masthead/**/*.py")):
        for name in imports(ast.parse(source.read_bytes())):
            importlib.import_module(name)
    load_the_panel(layer.parent)
    print(f"{len(handlers)} handlers import from the layer alone, on arm64. It is {size / 2**20:.0f} MB.")


def load_the_panel(opt: Path) -> None:
    """Lambda unpacks both layers into one folder, where the code must find the panel."""
    from masthead import wiring
    from masthead.settings import Settings

    shutil.copytree("personas", opt, dirs_exist_ok=True)
    with contextlib.chdir(opt / "python"):
        assert wiring.panel(Settings.read()).members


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
    main(Path(sys.argv[1]))
