import json

import pytest
from drawing import display, page, png
from PIL import Image, ImageDraw
from typer.testing import CliRunner

import reader
from reader.cli import app
from reader.digits.numbers import numbers_in
from reader.output.spoken import spoken


def read(image, **options):
    return reader.read(png(image), "digits", **options)


@pytest.mark.parametrize("number", ["0072.5", "-18.4", "3.141", "907"])
def test_a_display_is_read_exactly_as_shown(number):
    reading = read(display(number))
    assert (reading.text, reading.sure) == (number, True)


@pytest.mark.parametrize("turn", [25, 90, 180, 250])
def test_a_display_is_read_at_any_turn(turn):
    assert read(display("473.2").rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor=70)).text == "473.2"


def test_readouts_above_each_other_stay_apart_and_in_order():
    picture = display("128", "84", "67")
    assert read(picture).text == "128\n84\n67"
    assert read(picture, first=True).text == "128"


def test_a_unit_is_told_but_not_printed(cli, tmp_path):
    display("72.4", unit="kg").save(tmp_path / "scale.png")
    assert cli("read", "digits", "scale.png").stdout == "72.4\n"
    assert json.loads(cli("read", "digits", "scale.png", "--json").stdout)["lines"][0]["unit"] == "kg"
    assert "72.4 kg" in cli("read", "digits", "scale.png", "--details").stdout
    assert spoken(reader.read(tmp_path / "scale.png", "digits")) == "7 2 point 4 kilograms."


def test_a_point_that_fades_never_gives_a_sure_tenfold_error():
    for shade in range(30, 150, 15):
        picture = display("47.3")
        ImageDraw.Draw(picture).rectangle((345, 241, 358, 254), shade)
        reading = read(picture)
        assert reading.text == "47.3" or not reading.sure


def test_a_number_that_reads_otherwise_upside_down_is_not_sure_without_surroundings():
    alone = read(page([("696", 280, 150)], text_size=80))
    assert (alone.text, alone.sure) == ("696", False)
    assert "upside down" in alone.doubts[0]
    assert read(page([("696", 280, 110), ("Park Avenue", 130, 210)], text_size=80)).sure


def test_a_number_at_the_edge_is_not_sure():
    reading = read(display("4738", left=-3))
    assert "The left of the number may be cut off. Move the camera back." in reading.doubts


def test_stacked_digits_are_one_number():
    assert read(page([(digit, 320, 60 + 75 * row) for row, digit in enumerate("273")], text_size=80)).text == "273"


def test_a_tight_crop_is_read():
    reading = read(page([("2048", 2, -5)], size=(98, 38), text_size=40))
    assert (reading.text, reading.sure) == ("2048", True)


def test_letters_are_never_forced_into_digits(cli, tmp_path):
    page([("SOLD", 100, 60), ("BOSS", 100, 200)], text_size=90).save(tmp_path / "sign.png")
    done = cli("read", "digits", "sign.png")
    assert (done.returncode, done.stdout) == (4, "")
    assert done.stderr.startswith("No number found")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("-0.50 kg", [("-0.50", "kg")]),
        ("36.6°C 12:05", [("36.6", "°C"), ("12:05", None)]),
        ("-$1,204.99", [("-1,204.99", "$")]),
        ("Flat 221B, tel. 555-0199", [("221B", None), ("555-0199", None)]),
        ("model 3461BS X5", []),
        ("take 250mcg or 5 a day", [("250", "mcg"), ("5", None)]),
        ("$-5.00 <0.5 1 234 567", [("-5.00", "$"), ("<0.5", None), ("1 234 567", None)]),
        ("120/80 mmHg", [("120/80", "mmHg")]),
    ],
)
def test_numbers_are_told_from_codes_and_units(line, expected):
    assert [(number.text, number.unit) for number in numbers_in(line, display=False)] == expected


def test_a_minus_that_stands_apart_is_kept():
    picture = display("125", left=380)
    ImageDraw.Draw(picture).rectangle((150, 120, 335, 295), 175)
    ImageDraw.Draw(picture).rectangle((200, 202, 236, 210), 30)
    assert read(picture).text == "-125"


def test_counts_in_a_list_are_not_stacked_into_one_number():
    rows = [("Apples", "3"), ("Pears", "7"), ("Plums", "5")]
    placed = [(text, 80 + 330 * x, 60 + 75 * y) for y, row in enumerate(rows) for x, text in enumerate(row)]
    assert read(page(placed, text_size=56)).text == "3\n7\n5"


@pytest.mark.parametrize(
    ("line", "said"), [("50 mcg", "5 0 micrograms."), ("400 IU", "4 0 0 international units."), ("5 ¥", "5 yen.")]
)
def test_a_unit_is_spoken_by_its_name(line, said):
    (number,) = numbers_in(line, False)
    found = reader.Line(number.text, (0, 0, 9, 9), 1, (), unit=number.unit)
    assert spoken(reader.Reading("box", 1, "digits", (found,), ())) == said


def test_a_number_is_said_by_the_english_voice_whatever_the_language_of_braille(example, monkeypatch):
    said = []
    monkeypatch.setattr("reader.output.speech.speak", lambda text, voice, _: said.append((text, voice)))
    CliRunner().invoke(app, ["read", str(example.with_name("digits.jpg")), "--speak", "--language", "ru"])
    assert [voice for text, voice in said if text.startswith("7 2 point 4")] == ["en"]


@pytest.mark.parametrize("edge", range(240, 420, 12))
def test_a_number_that_the_edge_cuts_between_two_digits_is_not_sure(edge):
    picture = display("72.4")
    for part in (picture.crop((edge, 0, *picture.size)), picture.crop((0, 0, edge, picture.height))):
        reading = read(part)
        assert reading.text == "72.4" or not reading.sure
