"""The package as a user gets it: installed outside the checkout, beside its declared dependencies and no others."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest
from drawing import display, loose, page, tiles
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
BRAILLE = "The lighthouse keeper lit his"


def run(*command, folder):
    variables = {name: value for name, value in os.environ.items() if not name.startswith(("READER_", "PYTHON"))}
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def top_level(requirements):
    """The installed files and folders that meet these requirements, and theirs in turn."""
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            found = distribution(requirement.name)
            names = {file.parts[0] for file in found.files} - {"..", "__pycache__"}
            yield from (Path(found.locate_file(name)) for name in names)
            yield from top_level(found.requires or ())


def install(source, folder, build_tools=()):
    """Make an environment, link the dependencies into it to save a download, and let pip install the package."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    for path in set(top_level([*PROJECT["dependencies"], *build_tools])):
        (packages / path.name).symlink_to(path)
    pip = (sys.executable, "-m", "pip", "--python", folder / "bin/python")
    run(*pip, "install", "--no-index", "--no-build-isolation", "--no-compile", source, folder=folder)
    return folder


def read(environment, kind, picture):
    return run(environment / "bin/reader", "read", kind, picture, folder=environment)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for folder in ("reader", "models", "man", "completions"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE", "NOTICES.md"):
        shutil.copy(ROOT / file, copy)
    return copy


@pytest.fixture(scope="module")
def wheel(source):
    run(sys.executable, "-c", "from setuptools import build_meta; build_meta.build_wheel('dist')", folder=source)
    return next(source.glob("dist/*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    return install(wheel, tmp_path_factory.mktemp("installed"))


def test_the_wheel_holds_every_module_and_model_and_the_notices(source, wheel):
    files = [*source.glob("reader/**/*"), *source.glob("models/*")]
    with zipfile.ZipFile(wheel) as archive:
        names = {name.replace("reader/models/", "models/").split("/licenses/")[-1] for name in archive.namelist()}
    assert names >= {file.relative_to(source).as_posix() for file in files if file.is_file()}
    assert names >= {"LICENSE", "NOTICES.md", "reader/py.typed"}


def test_the_package_comes_from_the_wheel_and_brings_no_pytorch(installed):
    code = "from importlib.util import find_spec as find; print(find('torch'), find('reader').origin)"
    torch, origin = run(installed / "bin/python", "-c", code, folder=installed).split(maxsplit=1)
    assert torch == "None"
    assert Path(origin).is_relative_to(installed)


def test_the_program_and_the_module_tell_the_version(installed):
    for command in ([installed / "bin/reader"], [installed / "bin/python", "-m", "reader"]):
        assert run(*command, "--version", folder=installed) == f"reader {PROJECT['version']}\n"


def test_the_man_pages_and_completions_are_installed_where_they_are_looked_for(installed):
    share = installed / "share"
    assert {path.relative_to(share).as_posix() for path in share.rglob("*") if path.is_file()} == {
        *(f"man/man1/{path.name}" for path in ROOT.glob("man/*")),
        "bash-completion/completions/reader",
        "zsh/site-functions/_reader",
        "fish/vendor_completions.d/reader.fish",
        "powershell/reader.ps1",
    }


def test_the_installed_program_reads_braille(installed, example):
    assert BRAILLE in read(installed, "braille", example)


@pytest.mark.parametrize(
    ("kind", "picture", "text"),
    [
        ("digits", display("907"), "907"),
        ("tiles", tiles(loose("ABEKRT")), "6 tiles: A B E K R T"),
        ("font", page([("The parcel came on Monday.", 30, 30)]), "The parcel came on Monday."),
    ],
    ids=["digits", "tiles", "font"],
)
def test_the_installed_program_reads_a_drawn_picture(installed, kind, picture, text, tmp_path):
    picture.save(tmp_path / "picture.png")
    assert read(installed, kind, tmp_path / "picture.png") == text + "\n"


def test_the_last_commit_installs_from_a_git_url(example, tmp_path):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this needs git and a git checkout")
    environment = install(f"git+{ROOT.resolve().as_uri()}", tmp_path, ["setuptools"])
    assert BRAILLE in read(environment, "braille", example)
