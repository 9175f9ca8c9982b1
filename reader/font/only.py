"""`--only`: settling look-alikes in favour of some characters."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from reader.errors import UsageError
from reader.vision.alphabet import ALPHABET
from reader.vision.slots import Slot, ranked

OUTSIDE = 0.004  # the odds of a letter or digit that is not among them; a clear one outweighs this
# In some fonts these are the very same glyph, so that no clearness tells them apart.
TWINS = ("0Oo", "1lI")
TWIN_ODDS = 0.02  # for the other twin when the network sees only one: it wins, but not as sure
LONE_SIGN = 0.05  # the odds of a sign that stands alone
RANGE = re.compile("[0-9]-[0-9]|[a-z]-[a-z]|[A-Z]-[A-Z]")


@dataclass(frozen=True)
class Only:
    characters: frozenset[str]

    @classmethod
    def parse(cls, given: str) -> "Only":
        given = "0-9" if given.lower() in ("digit", "digits") else unicodedata.normalize("NFC", given)
        if given.lower() in ("letter", "letters", "number", "numbers"):
            raise UsageError("Wrong --only: give the word digits, or the characters themselves, as in A-Z0-9.")
        spelled = RANGE.sub(lambda ends: "".join(map(chr, range(ord(ends[0][0]), ord(ends[0][2]) + 1))), given)
        characters = frozenset(spelled)
        if unknown := sorted(characters - set(ALPHABET)):
            raise UsageError(f"Wrong --only: {unknown[0]} is not among the characters that can be read.")
        if not characters:
            raise UsageError("Wrong --only: give the word digits, or the characters themselves.")
        return cls(characters)

    def strangers(self, text: str) -> list[str]:
        """Signs and separators are never strangers, for an amount must keep them."""
        return [c for c in text if c.isalnum() and c not in self.characters]

    def settled(self, slot: Slot, alone: bool = False) -> Slot:
        """A letter may become an allowed character. It never gives way to a sign, or to nothing.

        A sign that stands `alone` is part of no amount, so it may be a look-alike too.
        """
        if alone:
            slot = slot.weighted(
                lambda text: (
                    LONE_SIGN if text and not any(map(str.isalnum, text)) and text not in self.characters else 1
                )
            )
        if not any(map(self.strangers, slot.chances)):
            return slot
        swaps = {
            ord(c): own
            for twins in TWINS
            for c in self.strangers(twins)
            for own in twins[::-1]
            if own in self.characters
        }
        glyphs = sum(map(str.isalnum, slot.text))
        chances: dict[str, float] = defaultdict(float)
        for text, chance in slot.chances.items():
            lost = len(self.strangers(slot.text)) * (sum(map(str.isalnum, text)) < glyphs)
            for reading, odds in {text.translate(swaps): 1 if alone else TWIN_ODDS, text: 1}.items():
                chances[reading] += chance * odds * OUTSIDE ** max(len(self.strangers(reading)), lost)
        return Slot(ranked(chances), slot.start, slot.end)
