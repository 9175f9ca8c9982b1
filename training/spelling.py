"""Rebuilds what the braille codes know of spelling: `python -m training.spelling`.

Needs Debian's scowl and fortunes-ru.
"""

import math
import re
import textwrap
from collections import Counter
from pathlib import Path

from reader.braille.codes import russian_spelling, ueb_signs, words
from training.word_list import SCOWL, SCOWL_NOTICE, SPELLINGS

RUSSIAN_PROSE = Path("/usr/share/games/fortunes/ru")

# SCOWL grades words from 10, the commonest, to 95. The more letters a word has, the rarer it may be, because a
# short rare word is more often met as an accident of another language or of a misread cell.
RAREST = {"words": 60, "contractions": 60, "upper": 50, "proper-names": 50, "abbreviations": 50}
RAREST_SHORT, SHORT = 35, 3
# A shortform is read in a longer word only if the list has that word, so it takes in rare ones of this shape.
RAREST_COMPOUND = 80
SHORTENED = "|".join(word for word in ueb_signs.SHORTFORMS.values() if len(word) > SHORT)
COMPOUND = re.compile(f"^(?:{SHORTENED})|(?:{SHORTENED})s?$")
INFORMAL = {"coulda", "musta", "shoulda", "woulda", "shouldst", "shouldest"}
TITLES = {"mr", "mrs", "ms", "dr", "st", "jr", "sr", "tv", "uk", "ok", "wc", "pm", "vs", "etc", "oz", "lb", "kg", "cm"}
LINE_WIDTH = 400  # characters: few enough lines to load at once, and short enough to search

SMOOTHING = 5  # made-up counts that each pair of letters borrows from its second letter alone


def rarest(word: str, kind: str) -> int:
    if len(word) < SHORT or (len(word) == SHORT and kind == "abbreviations"):
        return RAREST_SHORT
    return RAREST_COMPOUND if kind == "words" and COMPOUND.search(word) else RAREST[kind]


def english_words() -> list[str]:
    found = TITLES | INFORMAL
    for path in SCOWL.iterdir():
        spelling, _, kind = path.stem.partition("-")
        grade = int(path.suffix[1:])
        if spelling not in SPELLINGS or grade > (RAREST_COMPOUND if kind == "words" else RAREST.get(kind, 0)):
            continue
        for entry in path.read_text("utf-8").split():
            word = words.unaccented(entry).lower().removesuffix("'s")
            stem, _, ending = word.partition("'")
            word = stem if ending in words.ENDINGS else word
            if grade <= rarest(word, kind) and re.fullmatch("[a-z']{2,}", word):
                found.add(word)
    return sorted(found)


def russian_trigrams() -> list[str]:
    """For each pair of letters, the surprise at each next letter. A word counts by the root of its frequency."""
    prose = " ".join(path.read_text("utf-8") for path in sorted(RUSSIAN_PROSE.glob("*.u8"))).lower()
    counts: Counter[str] = Counter()
    for word, times in Counter(re.findall("[а-яё]+", prose)).items():
        for spelled in {word, word.replace("ё", "е")}:
            padded = f"__{spelled}_"
            for at in range(len(spelled) + 1):
                for context in (padded[at : at + 3], padded[at + 1 : at + 3]):
                    counts[context] += math.isqrt(times)
    alphabet, steps = russian_spelling.ALPHABET, russian_spelling.STEPS
    lines = []
    for pair in (first + second for first in alphabet for second in alphabet):
        after_one = [counts[pair[1] + letter] + 1 for letter in alphabet]
        after_two = [
            counts[pair + letter] + SMOOTHING * count / sum(after_one)
            for letter, count in zip(alphabet, after_one, strict=True)
        ]
        surprises = (round(-math.log2(count / sum(after_two)) / russian_spelling.STEP) for count in after_two)
        lines.append(f"{pair} {''.join(steps[min(surprise, len(steps) - 1)] for surprise in surprises)}")
    return lines


def main() -> None:
    words.WORD_LIST.write_text("\n".join(textwrap.wrap(" ".join(english_words()), LINE_WIDTH)) + "\n", "ascii")
    words.WORD_LIST.with_name("english-words-notice.txt").write_bytes(SCOWL_NOTICE.read_bytes())
    russian_spelling.ODDS.write_text("\n".join(russian_trigrams()) + "\n", "utf-8")


if __name__ == "__main__":
    main()
