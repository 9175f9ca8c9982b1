import re
import shlex
import shutil
import subprocess

import pytest
import typer

from reader.cli import app
from scripts.manuals import ROOT, generated, present
from scripts.pages import EXAMPLES

PAGES = sorted(ROOT.glob("man/*.1"))


def rendered(page):
    if not shutil.which("groff"):
        pytest.skip("groff is not installed")
    return subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou", page], capture_output=True, text=True)


def test_the_man_pages_and_completions_are_up_to_date():
    files = generated()
    found = {path: path.read_text(encoding="utf-8") for path in present()}
    assert not [path.name for path in files | found if files.get(path) != found.get(path)], "run `make manuals`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_renders_cleanly_and_names_every_option_of_the_help(page, capsys):
    app([*page.stem.split("-")[1:], "--help"], standalone_mode=False)
    options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out))
    done = rendered(page)
    assert done.stderr == ""
    assert set(re.findall(r"--[a-z-]+", done.stdout)) >= options >= {"--help"}


def test_the_main_page_names_every_variable_that_the_program_reads():
    code = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("reader/**/*.py"))
    variables = re.compile(r"READER_[A-Z]+")
    assert set(variables.findall(rendered(ROOT / "man/reader.1").stdout)) == set(variables.findall(code))


@pytest.mark.parametrize(("path", "example"), [(path, line) for path, lines in EXAMPLES.items() for line in lines])
def test_an_example_is_accepted_by_the_command_that_it_illustrates(path, example, monkeypatch):
    reached = []
    monkeypatch.setattr(typer.core.TyperCommand, "invoke", lambda _, context: reached.append(context.command_path))
    app(shlex.split(example)[1:], prog_name="reader", standalone_mode=False)
    assert reached == [path]
