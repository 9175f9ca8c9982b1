"""Every command and program in the README and the manual is run as it stands, among files with the names it uses."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from drawing import column, display, font, laid, page, tiles

ROOT = Path(__file__).parent.parent
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
PROGRAMS = ("jq", "parallel", "pipx", "make")
OUTPUT = re.compile(r"\d+ tiles: ")  # the start of a block that shows a result, and no command
# Stand-ins, for what would take hours, never end, or talk. Each passes on to the real program, except the voice.
SHIMS = {
    "reader": 'case "$*" in *--watch*) set -- "$@" --timeout 1;; esac\n'
    '"$PYTHON" -m reader "$@"\necho "$? $*" >> "$CALLS"',
    "make": 'cd "$ROOT" && exec {make} --dry-run "$@"',
    "python": 'cd "$ROOT" && exec "$PYTHON" "$@" --help',
    "pipx": 'rm -rf checkout && git clone -q "$ROOT" checkout && cd checkout && exec {pipx} "$@"',
    "spd-say": 'case "$*" in *list*) printf "MODULES\\nvoice\\n";; *pipe*) cat > /dev/null;; esac',
}


def blocks(language):
    return [
        pytest.param(text, id=f"{file.stem}: {text[:40].splitlines()[0]}")
        for file in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
        for fence, text in FENCE.findall(file.read_text("utf-8"))
        if fence == language and not OUTPUT.match(text)
    ]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    shutil.copytree(ROOT / "examples", folder / "examples")
    for name in ("chapter", "archive", "Photos", "bin"):
        (folder / name).mkdir()
    for name in ("page.jpg", "chapter/1.jpg"):
        shutil.copy(ROOT / "examples/braille.jpg", folder / name)
    shutil.copy(ROOT / "examples/tiles.jpg", folder / "hand.jpg")
    tiles(laid(["CAT", "..O", "..P"])).save(folder / "table.jpg")
    for name in ("meter.jpg", "scale.jpg"):
        display("907.4").save(folder / name)
    for name in ("snip.png", "letter.pdf", "prices.png", "code.png", "plate.png", "order.png", "archive/a b.jpg"):
        page(column(["4711 2580", "2580 4711"])).save(folder / name)
    (folder / "company.ttf").write_bytes(font(12).font_bytes)
    (folder / "book.brf").write_text(",! CAT SAT ON ! MAT4\n")
    (folder / "letter.txt").write_text("⠍⠁⠍⠁⠀⠍⠮⠇⠁⠀⠗⠁⠍⠥\n", "utf-8")
    (folder / "machines.txt").write_text(":\n")
    for name, script in SHIMS.items():
        real = {program: shutil.which(program) for program in PROGRAMS}
        (folder / "bin" / name).write_text("#!/bin/sh\n" + script.format(**real) + "\n")
        (folder / "bin" / name).chmod(0o755)
    return folder


def run(script, folder):
    """Its output, and the exit code and arguments of each call of `reader`."""
    calls = folder / "calls"
    calls.write_text("")
    variables = {
        name: value for name, value in os.environ.items() if not name.startswith("READER_") and "DISPLAY" not in name
    }
    variables |= {"PATH": f"{folder / 'bin'}:{os.environ['PATH']}", "PYTHON": sys.executable, "ROOT": str(ROOT)}
    variables |= {"CALLS": str(calls), "READER_DEVICE": "63", "PIPX_DEFAULT_PYTHON": sys.executable}
    variables |= {f"PIPX_{name}": str(folder / "pipx" / name) for name in ("HOME", "BIN_DIR", "MAN_DIR")}
    script = script.replace("~/", f"{folder}/")
    done = subprocess.run(["bash", "-ec", script], cwd=folder, env=variables, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout, [line.split(" ", 1) for line in calls.read_text().splitlines()]


def expected_codes(arguments):
    """There is no camera, nothing on the clipboard, and perhaps no such font."""
    if re.search("--camera|doctor", arguments):
        return "6"
    if "--clipboard" in arguments:
        return "56"
    return "036" if "DejaVu" in arguments else "03"


@pytest.mark.skipif(sys.platform != "linux", reason="the commands are for a POSIX shell")
@pytest.mark.parametrize("text", blocks(""))
def test_the_commands_work(text, files):
    if missing := [name for name in PROGRAMS if re.search(rf"\b{name} ", text) and not shutil.which(name)]:
        pytest.skip(f"needs {missing[0]}")
    if "pipx " in text and not os.environ.get("TESTS_MAY_DOWNLOAD"):
        pytest.skip("pipx downloads the dependencies: set TESTS_MAY_DOWNLOAD=1")
    if "-m training" in text:
        pytest.importorskip("torch", reason="training needs the `train` extra")
    lines = text.splitlines(keepends=True)
    typed = "".join(line[2:] for line in lines if line.startswith("$ "))
    output, calls = run(typed or text, files)
    assert len(calls) >= len(re.findall(r"\breader (read|solve|translate|doctor)", text))
    for code, arguments in calls:
        assert code in expected_codes(arguments), arguments
    if typed:
        assert output == "".join(line for line in lines if not line.startswith("$ "))
    if "pipx " in text:
        assert (files / "pipx/BIN_DIR/reader").exists()
    if "parallel " in text:
        assert json.loads((files / "archive.jsonl").read_text())["text"] == "4711 2580\n2580 4711"


@pytest.mark.parametrize("text", blocks("python"))
def test_the_programs_work(text, files):
    done = subprocess.run([sys.executable, "-c", text], cwd=files, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
