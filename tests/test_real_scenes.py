"""Accuracy of tiles, digits and print on real pictures that no model was trained on, by the outside scorer."""

import pytest
from test_real_pages import score


def count(figures, name):
    return round(figures[name] * figures["pictures"])


@pytest.mark.parametrize(("turn", "least"), [("0", 47), ("45", 46)])
def test_real_hands_are_read(shared, turn, least):
    sets = [score(shared, f"tiles/{name}", "--turn", turn) for name in ("finnish-loose", "english-loose", "dice")]
    assert sum(count(figures, "right") for figures in sets) >= least
    assert sum(count(figures, "wrong_and_sure") for figures in sets) == 0


def test_real_grids_are_read(shared):
    figures = score(shared, "tiles/grids")
    assert figures["letter_error_rate"] <= 0.015
    assert (count(figures, "right") >= 9, figures["wrong_and_sure"]) == (True, 0)


@pytest.mark.parametrize("kind", ["tiles", "digits"])
def test_photographs_of_other_things_give_nothing(shared, kind):
    assert score(shared, "digits/backgrounds", "--kind", kind)["right"] >= 0.96


@pytest.mark.parametrize(("fonts", "least"), [("common", 0.965), ("unseen", 0.85)])
def test_screen_snips_are_read(shared, fonts, least):
    figures = score(shared, "font/screens", "--only", f"fonts={fonts}")
    assert figures["lines_right"] >= least
    assert figures["wrong_and_sure"] <= 0.08


def test_tiny_digits_are_read(shared):
    assert score(shared, "font/digits-14px", "--options", "--only digits")["right"] >= 0.98


@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("meters", 0.92),
        ("fuel-pumps", 0.95),
        ("gas-pumps-us", 0.9),
        ("displays", 0.79),
        ("house-numbers", 0.93),
        ("scene-numbers", 0.92),
    ],
)
def test_real_numbers_are_read(shared, name, least):
    figures = score(shared, f"digits/{name}")
    assert figures["right"] >= least
    assert count(figures, "wrong_and_sure") <= 1


def test_handwritten_digits_are_read(shared):
    assert score(shared, "font/handwritten", "--kind", "digits")["right"] >= 0.97
