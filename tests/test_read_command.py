"""`reader read`, as scripts and screen readers meet it."""

import json
import os
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from PIL import Image

FIRST_LINE = "The lighthouse keeper lit his"
READ = [sys.executable, "-m", "reader", "read", "braille"]


def test_stdout_holds_the_result_and_nothing_else(cli, example):
    done = cli("read", "braille", example, LC_ALL="C")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(FIRST_LINE + "\n")
    assert done.stdout.endswith("the hill for supper.\n")
    assert cli("read", "braille", "-", data=example.read_bytes()).stdout == done.stdout


def test_json_has_one_line_for_each_input_in_order(cli, example):
    done = cli("read", "braille", "gone.jpg", example, "--json")
    failed, result = map(json.loads, done.stdout.splitlines())
    assert failed == {"source": "gone.jpg", "error": "gone.jpg does not exist."}
    expected = {"source": str(example), "page": 1, "kind": "braille", "sure": True, "doubts": []}
    assert expected.items() <= result.items()
    assert result["braille"].startswith("⠠⠞⠓⠑⠀⠇")
    assert result["lines"][0]["text"] == FIRST_LINE
    assert result["lines"][0]["symbols"][1].keys() == {"text", "box", "confidence"}
    assert done.returncode == 5


def test_each_bad_file_gets_one_sentence_and_the_rest_are_read(cli, example, tmp_path):
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "half.jpg").write_bytes(example.read_bytes()[:20_000])
    (tmp_path / "page.jpg").write_text("<!doctype html><title>Sign in</title>")
    (tmp_path / "folder").mkdir()
    done = cli("read", "braille", "gone.jpg", "empty.jpg", "half.jpg", "page.jpg", "folder", example)
    assert done.stderr.splitlines() == [
        "gone.jpg does not exist.",
        "empty.jpg is empty.",
        "half.jpg is cut off or damaged: copy it again.",
        "page.jpg is not a picture, or its start is damaged.",
        "folder is a folder with no pictures in it.",
    ]
    assert done.stdout.startswith(f"{example}:\n{FIRST_LINE}")
    assert done.returncode == 5


def test_a_picture_without_braille_gets_advice(cli, tmp_path):
    Image.new("L", (800, 600), 200).save(tmp_path / "wall.png")
    done = cli("read", "braille", "wall.png")
    assert (done.returncode, done.stdout) == (4, "")
    assert done.stderr.startswith("No braille found. Light the page")


def test_a_doubtful_reading_is_still_printed(cli, example, tmp_path):
    Image.open(example).crop((0, 0, 600, 570)).save(tmp_path / "cut.png")
    done = cli("read", "braille", "cut.png")
    assert done.returncode == 3
    assert done.stdout.startswith("The lighthouse")
    assert "Not sure: the right of the page may be cut off. Move the camera back.\n" in done.stderr


def test_a_folder_is_read_in_natural_order(cli, example, tmp_path):
    for name in ("page10.jpg", "page2.JPG", "notes.txt", "._page1.jpg"):
        shutil.copy(example, tmp_path / name)
    results = map(json.loads, cli("read", "braille", ".", "--json").stdout.splitlines())
    assert [Path(result["source"]).name for result in results] == ["page2.JPG", "page10.jpg"]


def test_brf_pages_are_parted_by_form_feeds_alone(cli, example):
    first, second = cli("read", "braille", "--as", "brf", example, example).stdout.split("\f")
    assert first == second
    assert first.startswith(",THE LIGHTHOUSE KEEPER")


def test_details_are_a_table_without_box_characters(cli, example):
    output = cli("read", "braille", example, "--details").stdout
    assert output.isascii()
    heading, row = output.splitlines()[-11:-9]
    assert heading.split()[:3] == ["Line", "Text", "Confidence"]
    assert row.split()[:3] == ["1", "The", "lighthouse"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names of any bytes")
def test_a_file_name_stays_text(cli, example, tmp_path):
    name = os.fsdecode(b"[red]\x1b[2J\n\xff.jpg")
    shutil.copy(example, tmp_path / name)
    assert cli("read", "braille", name, "--with-filename").stdout.startswith("[red]\\x1b[2J\\n\\udcff.jpg:\n")
    assert json.loads(cli("read", "braille", name, "--json").stdout)["source"] == name
    assert "\x1b" not in cli("read", "braille", "x" + name).stderr


def test_annotate_draws_on_a_copy_and_replaces_nothing(cli, example, tmp_path):
    assert cli("read", "braille", example, "--annotate", "seen.png").returncode == 0
    drawn = Image.open(tmp_path / "seen.png")
    assert drawn.size == Image.open(example).size
    assert (0, 128, 0) in {colour for _, colour in drawn.getcolors(10**6)}
    before = (tmp_path / "seen.png").read_bytes()
    again = cli("read", "braille", "seen.png", "--annotate", "seen.png")
    assert (again.returncode, (tmp_path / "seen.png").read_bytes()) == (2, before)
    cli("read", "braille", example, example, "--annotate", "out")
    assert {file.name for file in (tmp_path / "out").iterdir()} == {"braille-read.jpg", "braille-read-2.jpg"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_ends_the_wait_for_a_pipe(example):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # background jobs inherit a deaf ear
    with subprocess.Popen([*READ, example, "-"], preexec_fn=listening, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == 130
        assert b"Traceback" not in process.stderr.read()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("closing", [">&-", "2>&-"])
def test_a_closed_stream_does_not_spill_into_the_other(example, closing):
    command = ["sh", "-c", f'"$@" {closing}', "sh", *READ, example, "gone.jpg"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 5
    assert "gone.jpg" not in done.stdout
    assert "Traceback" not in done.stderr


def test_a_closed_pipe_ends_the_program_quietly(example):
    with subprocess.Popen([*READ, *[example] * 20], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gets_one_sentence(example):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*READ, example], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (5, "The result cannot be written: no space left on device.\n")


@pytest.mark.parametrize("arguments", [["--help"], ["read", "braille", "--help"]])
def test_help_loads_no_heavy_library(cli, arguments):
    done = cli(*arguments, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "cv2", "onnxruntime", "rich", "numba"}


def test_reading_leaves_nothing_in_the_home_folder(cli, example, tmp_path, monkeypatch):
    """ONNX Runtime's telemetry would store an identifier there."""
    for name in ("ORT_DISABLE_TELEMETRY", "CI", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    assert cli("read", "braille", example, HOME=str(tmp_path)).returncode == 0
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("size", [(5000, 1), (1, 5000), (30_000, 8)])
def test_a_thin_strip_can_be_annotated(cli, tmp_path, size):
    Image.new("RGB", size, "white").save(tmp_path / "strip.png")
    assert cli("read", "font", "strip.png", "--annotate", "seen.jpg").returncode == 4
    assert max(Image.open(tmp_path / "seen.jpg").size) == 2400
