"""The largest and smallest inputs, long runs, and poor terminals."""

import json
import os
import subprocess
import sys
import zlib
from pathlib import Path

import pypdfium2
import pytest
from drawing import column, display, page
from PIL import Image

import reader

KINDS = ["braille", "digits", "tiles", "font", "auto"]
# A parent's memory counts towards its children's peaks, so a small one starts the program.
MEASURE = """
import resource, subprocess, sys
code = subprocess.run([sys.executable, "-m", "reader", *sys.argv[1:]]).returncode
print(code, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1000)
"""
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def measured(*arguments):
    """The lines of output, the exit code and the peak megabytes."""
    done = subprocess.run([sys.executable, "-c", MEASURE, *map(str, arguments)], capture_output=True, text=True)
    *lines, last = done.stdout.splitlines()
    return lines, *map(int, last.split())


@linux
def test_a_photo_of_200_megapixels_is_read_in_little_memory(tmp_path):
    display("907.4").resize((16320, 12240)).save(tmp_path / "large.jpg")
    lines, code, megabytes = measured("read", "digits", tmp_path / "large.jpg")
    assert (lines, code) == (["907.4"], 0)
    assert megabytes < 400


@linux
def test_a_small_file_that_unpacks_past_the_limit_is_refused_unpacked(tmp_path):
    Image.new("L", (8, 8)).save(tmp_path / "bomb.png")
    data = bytearray((tmp_path / "bomb.png").read_bytes())
    data[16:24] = (40_000).to_bytes(4) * 2
    data[29:33] = zlib.crc32(data[12:29]).to_bytes(4)
    (tmp_path / "bomb.png").write_bytes(data)
    (line,), code, megabytes = measured("read", "font", "--json", tmp_path / "bomb.png")
    assert "the limit is 250 megapixels" in json.loads(line)["error"]
    assert (code, megabytes < 200) == (5, True)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("size", [(1, 1), (30_000, 40), (40, 30_000), (30_000, 1)])
def test_a_dot_or_a_strip_gives_nothing(kind, size, tmp_path):
    Image.new("L", size, 200).save(tmp_path / "odd.png")
    assert reader.read(tmp_path / "odd.png", kind).lines == ()


def test_a_word_at_the_far_end_of_a_strip_is_read(tmp_path):
    page([("Platform 12", 29_800, 8)], (30_000, 40)).save(tmp_path / "strip.png")
    assert reader.read(tmp_path / "strip.png", "font").text == "Platform 12"


@linux
def test_memory_does_not_grow_with_the_number_of_files(tmp_path):
    page([("7", 3, -3)], (16, 16)).save(tmp_path / "seven.png")
    (_, _, few), (lines, _, many) = (
        measured("read", "digits", "--json", *[tmp_path / "seven.png"] * n) for n in (20, 2000)
    )
    assert [json.loads(line)["text"] for line in lines] == ["7"] * 2000
    assert many < few + 25


@linux
def test_a_thousand_pages_come_one_at_a_time(tmp_path):
    for count in (10, 1000):
        document = pypdfium2.PdfDocument.new()
        for _ in range(count):
            document.new_page(15, 10)
        document.save(tmp_path / f"{count}.pdf")
    (_, _, few), (lines, code, many) = (measured("read", "tiles", "--json", tmp_path / f"{n}.pdf") for n in (10, 1000))
    assert ([json.loads(line)["page"] for line in lines], code) == (list(range(1, 1001)), 4)
    assert many < few + 25


@pytest.mark.parametrize(
    "variables", [{"LANG": "C", "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"}, {"PYTHONIOENCODING": "cp1252"}]
)
def test_braille_comes_out_as_utf_8_whatever_the_code_page(cli, example, variables):
    done = cli("read", "braille", example, "--as", "unicode", **variables)
    assert (done.returncode, done.stdout[:4]) == (0, "⠠⠞⠓⠑")


@linux
@pytest.mark.parametrize("arguments", [("read", "tiles", "examples/tiles.jpg", "--solve"), ("solve", "quitone")])
def test_a_narrow_terminal_gets_short_lines_without_colour_or_boxes(arguments):
    ours, theirs = os.openpty()
    variables = os.environ | {"COLUMNS": "40", "NO_COLOR": "1", "TERM": "xterm"}
    command = [sys.executable, "-m", "reader", *arguments]
    subprocess.run(command, stdout=theirs, env=variables, cwd=Path(__file__).parent.parent, check=True)
    shown = os.read(ours, 65536).decode().replace("\x1b[1m", "").replace("\x1b[0m", "")  # bold is no colour
    os.close(ours), os.close(theirs)
    assert "\x1b" not in shown
    assert shown.isascii()
    assert max(len(line) for line in shown.splitlines() if "  " in line) <= 40  # sentences are left to wrap


@linux
def test_no_home_folder_is_needed(cli, tmp_path):
    homeless = {"HOME": "/dev/null/home", "XDG_CACHE_HOME": "/dev/null/cache"}
    page(column(["The parcel came on Monday."]), text_size=12).save(tmp_path / "note.png")
    assert cli("read", "font", "note.png", **homeless).stdout == "The parcel came on Monday.\n"
    done = cli("solve", "quitone", **homeless)
    assert (done.returncode, done.stderr) == (0, "")
