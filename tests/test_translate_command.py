"""`reader translate`, as a whole process."""

import json
import subprocess
import sys

import pytest

from reader.sources.braille_file import MOST_BYTES

BRF = ",! BR[N C[ IS \\\n\n  ,X 0 A ^W ( H]S4\n\f,! 5D\n\f"
TEXT = "The brown cow is out\n\n  It was a word of hers.\n\fThe end\n"
UNICODE = "⠠⠮⠀⠃⠗⠪⠝⠀⠉⠪⠀⠊⠎⠀⠳\n\n⠀⠀⠠⠭⠀⠴⠀⠁⠀⠘⠺⠀⠷⠀⠓⠻⠎⠲\n\f⠠⠮⠀⠢⠙\n"
SAVED = {
    "capitals": BRF,
    "small letters": BRF.lower(),
    "small letters and signs": BRF.lower().translate(str.maketrans("[\\]^", "{|}~")),
    "DOS": BRF.replace("\n", "\r\n") + "\x1a",
    "old Mac": BRF.replace("\n", "\r"),
    "Unicode": UNICODE,
    "Notepad": "\ufeff" + UNICODE.replace("\n", "\r\n"),
    "spaces": UNICODE.replace("⠀", " ").rstrip("\n"),
    "no-break spaces": UNICODE.replace("⠀", "\u00a0"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(cli, tmp_path, form):
    (tmp_path / "book").write_bytes(SAVED[form].encode())
    done = cli("translate", "book")
    assert (done.returncode, done.stdout, done.stderr) == (0, TEXT, "")


def test_each_line_is_a_text_of_its_own(cli):
    done = cli("translate", "-", "--each-line", "--grade", "2", data=b",,,! cat\n\nele-\n\f! dog")
    assert done.stdout == "THE CAT\n\nele-\nthe dog\n"


def test_a_doubt_names_its_page_and_the_text_is_still_printed(cli):
    done = cli("translate", "-", data=b"the old garden\n\flos ninos estaban jugando\n")
    assert (done.returncode, done.stdout) == (3, "the old garden\n\flos ninos estaban jugando\n")
    assert done.stderr.startswith("Not sure: on page 2, the text does not read as English.")
    assert "--language" in done.stderr


def test_print_is_not_passed_off_as_braille(cli):
    done = cli("translate", "-", data=b"The old garden gate\n")
    assert done.returncode == 3
    assert "as print does" in done.stderr


def test_json_has_one_object_for_each_page(cli):
    records = [json.loads(line) for line in cli("translate", "-", "--json", data=BRF.encode()).stdout.splitlines()]
    assert len(records) == 2
    assert records[1] == {
        "source": "-",
        "page": 2,
        "kind": "braille",
        "sure": True,
        "doubts": [],
        "text": "The end",
        "braille": "⠠⠮⠀⠢⠙",
    }


def test_details_put_the_cells_beside_the_print(cli):
    done = cli("translate", "-", "--details", data=BRF.encode())
    assert done.stdout.splitlines()[-1].split() == ["2.1", "The", "end", "⠠⠮⠀⠢⠙"]


def test_the_language_can_be_a_habit(cli):
    assert cli("translate", "-", data="⠘⠙⠕⠍".encode(), READER_LANGUAGE="ru").stdout == "Дом\n"


BAD = {
    "empty": b"",
    "not UTF-8": UNICODE.encode("utf-16"),
    r"line 2 has the character '\x1b'": b"abc\n\x1b[2J",
    "line 1 has the character 'c'": "⠁⠃c".encode(),
    "six-dot": "⠁⣿".encode(),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_gets_one_sentence_with_its_name_and_the_cause(cli, tmp_path, cause):
    (tmp_path / "book.brf").write_bytes(BAD[cause])
    done = cli("translate", "book.brf")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (5, "", 1)
    assert done.stderr.startswith("book.brf ")
    assert cause in done.stderr


def test_a_file_over_the_limit_is_refused(cli):
    done = cli("translate", "-", data=b"A" * (MOST_BYTES + 1))
    assert (done.returncode, done.stdout) == (5, "")
    assert "10 MB" in done.stderr


def test_a_missing_file_is_an_error_in_json_too(cli):
    done = cli("translate", "lost.brf", "--json")
    assert done.returncode == 5
    assert json.loads(done.stdout) == {"source": "lost.brf", "error": done.stderr.strip()}


def test_blank_lines_are_no_braille(cli):
    done = cli("translate", "-", data=b" \n\n")
    assert (done.returncode, done.stderr[:16]) == (4, "No braille found")


def test_a_code_that_is_missing_gives_exit_6(cli):
    assert cli("translate", "-", "--language", "xx", data=b"abc").returncode == 6


@pytest.mark.parametrize(
    "text",
    [
        "the meeting is on the third floor in room 12 at noon",
        "TAKE 2 TABLETS IN THE MORNING AND AT NIGHT",
        "give the child 500mg in the morning",
        "where is the station?",
    ],
)
def test_print_in_one_letter_case_is_not_sure(cli, text):
    done = cli("translate", "-", data=text.encode())
    assert done.returncode == 3
    assert "as print writes them" in done.stderr


def test_a_form_feed_ends_a_line(cli):
    done = cli("translate", "-", "--each-line", data=b',! cat sat on ! mat\f,! dog is "h\n')
    assert done.stdout == "The cat sat on the mat\nThe dog is here\n"


@pytest.mark.parametrize("content", [b"\xff\xd8\xff\xe0", b"%PDF-1.4\n", b"BM\0\0"])
def test_a_picture_is_sent_to_the_command_that_reads_it(cli, content):
    done = cli("translate", "-", data=content)
    assert done.returncode == 5
    assert "reader read braille" in done.stderr


def test_translating_loads_no_other_command():
    command = [sys.executable, "-v", "-m", "reader", "translate", "-"]
    loaded = subprocess.run(command, input=",! CAT", capture_output=True, text=True, check=True).stderr
    assert "import 'reader.cli.translate'" in loaded
    assert "import 'reader.cli.read'" not in loaded
    assert "import 'reader.cli.solve'" not in loaded


def test_a_mistyped_command_is_suggested(cli):
    assert "Did you mean 'translate'?" in cli("translat").stderr
