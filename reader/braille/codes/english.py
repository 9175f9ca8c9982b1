"""Pages of English braille."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import chain

from reader.braille.codes import ueb, variety
from reader.braille.codes.ambiguity import ambiguities
from reader.braille.codes.division import rejoined
from reader.braille.codes.glossary import glossary
from reader.braille.codes.notation import CELL, to_ascii
from reader.braille.codes.translation import Translation, foreign, meaningless
from reader.braille.codes.variety import Variety
from reader.braille.codes.words import is_english, is_word, sense

# Of a page's letters, the share in English words. Prose measures 0.9 and more, and other languages under 0.4.
LEAST_ENGLISH = 0.6
# A page passes at a glance if so many words, spread over it, have this share.
GLANCES, PLAINLY_ENGLISH = (16, 48), 0.85
GRADE_UNKNOWN = "The text is too short to show whether it is contracted. Say which with --grade 1 or --grade 2."

MAY_BE_DIVIDED = re.compile('\n(?<=[-" ]\n)')  # spaces at a line's end may hide a hyphen
NUMBER_GOES_ON = r'#[a-j14"]*[a-j14]"{1,2}$'


class _Prints(dict[str, str]):
    """The print of each word of a text outside any passage, worked out when it is first asked for."""

    def __init__(self, words: Sequence[str], chosen: Variety, lenient: bool) -> None:
        super().__init__({} if chosen.older else glossary(words, chosen.mode))
        self["\n"] = "\n"
        self.chosen, self.lenient = chosen, lenient

    def __missing__(self, word: str) -> str:
        text = self.chosen.print_of(word)
        # Learners, and those who write for them, use a contraction here and there.
        if self.lenient and CELL.search(text) and is_english(contracted := ueb.read(word, 0)[0]):
            text = contracted
        self[word] = text
        return text


def read(pages: Sequence[Sequence[str]], grade: str) -> list[Translation]:
    """The pages of one text. A passage in capitals or grade 1 goes on from one page to the next."""
    texts = [to_ascii("\n".join([*lines, ""])) for lines in pages]
    # Equal words become one object, which saves memory and makes each later look-up quick.
    distinct: dict[str, str] = {}
    split = [list(map(distinct.setdefault, words, words)) for words in map(_words, texts)]
    distinct.pop("\n", None)
    overall = variety.of_text(list(chain.from_iterable(split)), grade)
    prints: dict[Variety, _Prints] = {}
    translations, passages = [], 0
    for text, signs in zip(texts, split, strict=True):
        chosen = variety.of_page(text, overall) if grade == "auto" and len(pages) > 1 else overall
        if chosen not in prints:
            prints[chosen] = _Prints(list(distinct), chosen, lenient=grade == "auto" and not chosen.contracted)
        if MAY_BE_DIVIDED.search(text):
            whole = "\n".join(rejoined(text.split("\n"), '-"', partial(_join, chosen)))
            signs = signs if whole == text else _words(whole)
        if passages or ueb.may_open_passage(text):
            printed, passages = _with_passages(signs, prints[chosen], passages)
        else:
            printed = list(map(prints[chosen].__getitem__, signs))
        lines = " ".join(printed).split(" \n ")[:-1]
        translations.append(Translation(tuple(lines), _doubts(signs, lines, printed, chosen)))
    return translations


def _words(text: str) -> list[str]:
    """The words, with each line feed as a word of its own, and an empty word for each further space."""
    return text.replace("\n", " \n ").split(" ")


def looks_english(words: Sequence[str]) -> bool:
    """False if too few of the printed words are English. A page without words, such as one of numbers, passes."""
    known, unknown = map(sum, zip((0, 0), *map(sense, words), strict=True))
    return bool(known >= LEAST_ENGLISH * (known + unknown))


def _with_passages(words: Sequence[str], prints: _Prints, passages: int) -> tuple[list[str], int]:
    """The words in print, and the passages that are open after them."""
    usual = prints.chosen.mode
    mode = usual | passages
    printed: list[str] = []
    begun, line_feeds = False, 0
    for word in words:
        if word in ("", "\n"):
            line_feeds += len(word)
            printed.append(word)
            continue
        if begun and line_feeds > 1:
            mode = usual  # a passage is indicated again in each paragraph, so a lost terminator does no more harm
        begun, line_feeds = True, 0
        if mode == usual and word in prints:
            printed.append(prints[word])
        else:
            text, mode = prints.chosen.read(word, mode)
            printed.append(text)
    return printed, mode & ~usual


def _join(chosen: Variety, head: str, tail: str, _length: int) -> str | None:
    """One word from two lines: without the hyphen if that makes a word, or if the halves are none."""
    if head.endswith('"'):  # 6.10: the line continuation indicator
        return head[:-1] + tail if re.search(NUMBER_GOES_ON, head) and tail[0] in "abcdefghij" else None
    first, second = head[:-1].rpartition("-")[2], tail.partition("-")[0]
    if not first or first[-1] in ',".' or tail[0] in "-8":  # a dash, minus or underscore, or no second half
        return None
    if "#" in first + second or (len(first.lstrip("8,;")) == 1 and first[-1] in "bcdfghjklmnpqrstvwxyz"):
        return head + tail  # a number, a letter or a wordsign is not a syllable
    if is_english(chosen.print_of(first + second)):
        return head[:-1] + tail
    if tail in ("&", "and", "or"):  # as in "pre- and post-war"
        return None
    halves_are_words = is_english(chosen.print_of(first)) and is_english(chosen.print_of(second))
    return head + tail if halves_are_words or second.startswith((",", ";")) else head[:-1] + tail


def _passes_at_a_glance(words: Sequence[str], size: int) -> bool:
    glance = [word.lower() for word in words[:: len(words) // size + 1] if len(word) > 1 and word.isalpha()]
    letters = sum(map(len, glance))
    return len(glance) > size // 3 and sum(map(len, filter(is_word, glance))) >= PLAINLY_ENGLISH * letters


def _doubts(signs: Sequence[str], lines: Sequence[str], words: Sequence[str], chosen: Variety) -> tuple[str, ...]:
    if not (any(_passes_at_a_glance(words, size) for size in GLANCES) or looks_english(words)):
        return (foreign("English"),)
    return meaningless(lines) + ambiguities(signs, lines, chosen) + ((GRADE_UNKNOWN,) if chosen.guessed else ())
