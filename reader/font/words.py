"""Words, each with its rival readings, and what context says about them."""

import re
from collections import defaultdict
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from reader.vision.slots import BEAM, SURE_SPACE, Chances, Slot, likeliest, ranked, readings

SETTLED = 0.999  # probability; context is not asked about such a word
NO_WORD = 0.75  # probability that a mark between two spaces is nothing; with less it is kept, as doubtful
OTHER_LENGTH, OTHER_MARKS = 0.12, 0.35  # odds of a rival with more or fewer characters, and if a sign is among them
ODD = 0.15  # odds of brackets that do not match, or of one mark both between thousands and before decimals
MISMATCHED = re.compile(r"\([^(\[{)]*[\]}]|\[[^(\[{\]]*[)}]|\d([.,])\d{3}\1\d\d?\b(?![.,]\d)")
IN_DICTIONARY = 12.0  # odds; far too weak to change what the picture shows clearly
COMPOUND = 2.0  # odds
MIXED = 0.12  # odds of each turn from digits to letters or from small letters to capitals, in a word that is no code
# Marks that mean the same, and that differ by less than a pixel in small print.
SAME_MEANING = str.maketrans("‘’“”–", "''\"\"-")


@dataclass(frozen=True)
class Word:
    chances: Chances  # the likeliest first
    slots: list[Slot]

    @property
    def text(self) -> str:
        return next(iter(self.chances))

    @cached_property
    def confidence(self) -> float:
        meaning = self.text.translate(SAME_MEANING)
        return sum(chance for text, chance in self.chances.items() if text.translate(SAME_MEANING) == meaning)

    @property
    def rival(self) -> str | None:
        meaning = self.text.translate(SAME_MEANING)
        return next((text for text in self.chances if text.translate(SAME_MEANING) != meaning), None)

    def weighted(self, odds: Callable[[str], float]) -> "Word":
        """The readings that were too unlikely to be listed keep their share."""
        listed = sum(self.chances.values())
        chances = ranked({text: chance * odds(text) for text, chance in self.chances.items()})
        return Word({text: chance * listed for text, chance in chances.items()}, self.slots)


def words_of(slots: list[Slot]) -> list[Word]:
    groups: list[list[Slot]] = [[]]
    for slot in slots:
        if slot.chances.get(" ", 0) > SURE_SPACE:
            groups.append([])
        else:
            groups[-1].append(slot)
    words = []
    for group in filter(None, groups):
        chances: Chances = defaultdict(float)
        for texts, chance in readings(group, 16):
            chances[" ".join("".join(texts).split())] += chance
        if chances.get("", 0) < NO_WORD:
            chances.pop("", None)
            words.append(tempered(Word(dict(likeliest(chances.items(), len(chances))), group)))
    return words


def tempered(word: Word) -> Word:
    """Unsure of a character's exact place, the network gives some chance to its being there twice or not at all."""

    def odds(text: str) -> float:
        if len(text) == len(word.text):
            return 1.0
        marks = [[c for c in dict.fromkeys(one) if not c.isalnum()] for one in (text, word.text)]
        return OTHER_LENGTH if marks[0] == marks[1] else OTHER_MARKS

    return word if word.confidence > SETTLED else word.weighted(odds)


def joined(words: list[Word]) -> Word:
    """Neighbours as one, with the spaces between them."""
    parts = readings([Slot(word.chances, 0, 0) for word in words])
    return Word({" ".join(texts): chance for texts, chance in parts}, [slot for word in words for slot in word.slots])


def pooled(votes: list[tuple[Word, float]], slots: list[Slot], in_english: bool) -> Word:
    """Several readings of the same words, each with its weight, as one."""
    chances: Chances = defaultdict(float)
    for word, weight in votes:
        for text, chance in word.chances.items():
            chances[text] += chance * weight / sum(weight for _, weight in votes)
    word = Word(dict(likeliest(chances.items(), 4 * BEAM)), slots)
    return word.weighted(lambda text: plausibility(text) ** 0.5) if in_english else word


def in_context(word: Word) -> Word:
    return word if word.confidence > SETTLED else word.weighted(plausibility)


def plausibility(text: str) -> float:
    odds = ODD if MISMATCHED.search(text) else 1.0
    letters = max(6, sum(map(str.isalpha, text)))  # the dictionary's weight is shared out, so parting gains nothing
    for run in re.findall(r"[^\W_]+", text):
        if len(run) > 1 and run.isalpha() and (run[1:].islower() or run.isupper()) and is_english(run):
            odds *= IN_DICTIONARY ** (len(run) / letters)
        elif is_compound(run):
            odds *= COMPOUND
        elif not re.fullmatch(r"[0-9a-f]+|[0-9A-F]+", run):
            odds *= MIXED ** len(re.findall(r"(?<=[a-z])[A-Z]|(?<=[A-Z\d]{2})[a-z]|(?<=\d)[OIlo]|[OIlo](?=\d)", run))
    return odds


def is_compound(run: str) -> bool:
    """Words run together with capitals between them, as in names of products and in source code."""
    parts = re.split(r"(?<=[a-z])(?=[A-Z][a-z])", run)
    return len(parts) > 1 and run.isalpha() and all(map(is_english, parts[1:]))


@lru_cache(4096)
def is_english(word: str) -> bool:
    return word.upper() in english()


@cache
def english() -> Container[str]:
    from reader.solver.index import load_index
    from reader.solver.wordlists import word_list_for

    return load_index(word_list_for("en"))
