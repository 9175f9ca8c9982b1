"""Accuracy on real photographs that no model was trained on, by the outside scorer."""

import json
import shlex
import subprocess
import sys

import pytest


def score(shared, folder, *options):
    command = [sys.executable, shared / "tools" / "score.py", shared / "data" / folder, *options]
    reader = shlex.join([sys.executable, "-m", "reader"])
    return json.loads(subprocess.run([*command, "--reader", reader], capture_output=True, check=True).stdout)


@pytest.mark.parametrize(("name", "least"), [("angelina", 0.997), ("angelina-uploads", 0.95), ("dsbi", 0.985)])
def test_real_pages_are_read(shared, name, least):
    figures = score(shared, f"braille/{name}")
    assert figures["cell_f1"] >= least
    assert figures["wrong_and_sure"] <= 0.04


@pytest.mark.parametrize(
    ("name", "most"), [("english-book", 0.08), ("ai4socialgood", 0.03), ("ai4socialgood-words", 0.12), ("wild", 0.2)]
)
def test_side_light_close_ups_and_signs_are_read(shared, name, most):
    figures = score(shared, f"braille/{name}")
    assert figures["cell_error_rate"] <= most
    assert figures["wrong_and_sure"] <= 0.04


@pytest.mark.parametrize("turn", ["0", "90", "135", "180", "270"])
def test_order_and_spaces_hold_whichever_way_up_the_page_lies(shared, turn):
    assert score(shared, "braille/angelina", "--turn", turn)["cell_error_rate"] <= 0.02


def test_photographs_of_other_things_give_no_cells(shared):
    assert score(shared, "digits/backgrounds", "--kind", "braille")["right"] >= 24 / 25


@pytest.mark.parametrize("name", ["page-jaguar.jpg", "sign-women-close.jpg", "sign-women-far.jpg"])
def test_contracted_english_is_read_from_photo_to_print(shared, name):
    assert score(shared, "braille/wild", "--only", f"file={name}")["text_error_rate"] == 0
