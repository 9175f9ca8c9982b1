"""What holds for any cells at all."""

import random
import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reader.braille.cells import CELLS
from reader.braille.codes import Code, older, settle, translate, ueb, ueb_signs, words
from reader.braille.codes.glossary import glossary
from reader.braille.codes.notation import to_ascii, to_cells

CODES = [Code(), Code(grade="1"), Code(grade="2"), Code("ru")]
SIGNS = [*to_ascii(CELLS), *ueb_signs.SHORTFORMS, *ueb_signs.SYMBOLS, *ueb_signs.MODIFIERS, *ueb.INDICATORS]
PIECES = sorted({*SIGNS, *ueb_signs.INITIAL_LETTER, *ueb_signs.FINAL_LETTER, "#a", "'s", "6!", "_%", "_+", "_:"})
pages = st.lists(
    st.lists(st.sampled_from(PIECES) | st.sampled_from(" -"), max_size=12).map("".join).map(to_cells), max_size=5
)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


@seeded
@given(pages)
def test_any_page_gives_one_printable_line_for_each_line(lines):
    for code in CODES:
        result = translate(lines, code)
        assert len(result.lines) == len(lines)
        assert all(text.isprintable() and (line or not text) for line, text in zip(lines, result.lines, strict=True))
        assert all(doubt[0].isupper() and doubt.endswith(".") for doubt in result.doubts)


@seeded
@given(pages, st.randoms(use_true_random=False))
def test_settling_only_ever_puts_a_rival_in_a_cells_place(lines, chance):
    places = [(row, column) for row, line in enumerate(lines) for column in range(len(line))]
    rivals = {place: chance.choice(CELLS) for place in places[::3]}
    result = settle(lines, rivals, Code())
    assert list(map(len, result)) == list(map(len, lines))
    assert all(result[row][column] in (lines[row][column], rivals.get((row, column))) for row, column in places)


def random_words(count):
    chance = random.Random(0)
    pieces = [piece for piece in PIECES if piece != " "] + [*"abcdefghilmnorst"] * 8
    return ["".join(chance.choices(pieces, k=chance.randint(1, 5))) for _ in range(count)]


@pytest.mark.parametrize("mode", [0, ueb.UNCONTRACTED])
def test_words_read_together_are_as_words_read_alone(mode):
    together = glossary(random_words(10_000), mode)
    assert len(together) > 500
    assert together == {word: ueb.read(word, mode)[0] for word in together}


@pytest.mark.parametrize("mode", [0, ueb.UNCONTRACTED])
def test_words_with_hyphens_read_together_are_as_words_read_alone(mode):
    parts = list(glossary(random_words(3000), mode))
    compounds = [f"{first}-{second}" for first, second in pairwise(parts)]
    together = glossary(compounds, mode)
    assert [together[word] for word in compounds] == [ueb.read(word, mode)[0] for word in compounds]


def test_only_indicators_give_no_print():
    for word in random_words(3000):
        if set(word) - set(",;'.^_@\"#127"):
            assert ueb.read(word, 0)[0], word
            assert older.read(word, 0)[0], word


def steps(lines):
    """The calls, of Python and of built-in functions, that it takes to translate the lines in every code."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    for remembering in (ueb.read, older.read, words.sense, words.is_word):
        remembering.cache_clear()
    sys.setprofile(count)
    try:
        for code in (Code(), Code("ru")):
            translate(lines, code)
    finally:
        sys.setprofile(None)
    return calls


def test_the_steps_grow_in_line_with_the_cells():
    chance = random.Random(0)
    units = [*CELLS, *(to_cells("".join(chance.choices(PIECES, k=2))) for _ in range(40)), to_cells("ab-\n")]
    for unit in units:
        short, long = (unit * 100).split("\n"), (unit * 400).split("\n")
        assert steps(long) <= 4.5 * steps(short), to_ascii(unit)


def test_the_word_list_finds_every_word_that_it_holds_and_no_other():
    listed = words.WORD_LIST.read_text().split()
    assert listed == sorted(set(listed))
    assert all(map(words.is_word, listed))
    assert not any(map(words.is_word, ["", "aaaa", "zzzz", "gard", "thhe"]))
