"""The rules on which part may use which, checked in the source so that imports inside functions count too."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
KINDS = {"reader.braille", "reader.digits", "reader.font", "reader.tiles"}
FRONT = {"reader.cli", "reader.output", "reader.__main__"}
PRINTING = {"print", "pprint", "sys.stdout", "sys.stderr", "sys.__stdout__", "sys.__stderr__", "rich", "typer"}


def names_in(code, package):
    """Every dotted name that the code imports or mentions."""
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, level):
                origin = resolve_name("." * level + (module or ""), package)
                yield from (f"{origin}.{alias.name}" for alias in names)
            case ast.Attribute(ast.Name("sys"), attribute):
                yield f"sys.{attribute}"
            case ast.Call(ast.Name("print")):
                yield "print"


def within(name, packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


@pytest.fixture(scope="module")
def uses():
    """Pairs of a module and a name that it uses."""
    pairs = set()
    for folder in ("reader", "models", "benchmarks", "scripts"):
        for path in (ROOT / folder).rglob("*.py"):
            *package, name = path.relative_to(ROOT).with_suffix("").parts
            pairs |= {(".".join([*package, name]), used) for used in names_in(path.read_bytes(), ".".join(package))}
    return pairs


def uses_by(users, used, uses):
    return sorted((module, name) for module, name in uses if within(module, users) and within(name, used))


def test_late_and_relative_imports_and_printing_are_noticed():
    code = "def f():\n import torch.nn\n from .. import tiles\n print(file=sys.stderr)"
    assert set(names_in(code, "reader.vision")) == {"torch.nn", "reader.tiles", "print", "sys.stderr"}


def test_vision_and_the_solver_import_no_kind(uses):
    assert uses_by({"reader.vision", "reader.solver"}, KINDS | {"reader.auto", "reader.api"}, uses) == []


def test_the_solver_knows_nothing_of_pictures(uses):
    assert uses_by({"reader.solver"}, {"reader.vision", "reader.sources", "cv2", "PIL", "onnxruntime"}, uses) == []


@pytest.mark.parametrize("kind", sorted(KINDS))
def test_a_kind_builds_on_vision_and_on_no_other_kind(kind, uses):
    assert uses_by({kind}, {"reader.vision"}, uses)
    assert uses_by({kind}, KINDS - {kind} | {"reader.auto"}, uses) == []


def test_nothing_below_the_command_line_and_the_output_prints(uses):
    assert [pair for pair in uses_by({"reader"}, PRINTING | FRONT, uses) if not within(pair[0], FRONT)] == []


def test_pytorch_is_imported_only_in_training(uses):
    assert [(module, name) for module, name in uses if within(name, {"torch"})] == []


def test_the_package_imports_nothing_that_the_wheel_leaves_out(uses):
    assert uses_by({"reader"}, {"training", "benchmarks", "scripts", "tests"}, uses) == []
