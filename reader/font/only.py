"""`--only`: settling look-alikes in favour of some characters."""

import string
import unicodedata
from dataclasses import dataclass

from reader.errors import UsageError
from reader.vision.alphabet import ALPHABET
from reader.vision.slots import Slot, ranked

OUTSIDE = 0.004  # the odds of a letter or digit that is not among them; a clear one outweighs this
# In some fonts these are the very same glyph, so that no clearness tells them apart.
TWINS = ("0Oo", "1lI|")


@dataclass(frozen=True)
class Only:
    characters: frozenset[str]

    @classmethod
    def parse(cls, given: str) -> "Only":
        characters = frozenset(string.digits if given == "digits" else unicodedata.normalize("NFC", given))
        if unknown := sorted(characters - set(ALPHABET)):
            raise UsageError(f"Wrong --only: {unknown[0]} is not among the characters that can be read.")
        if not characters:
            raise UsageError("Wrong --only: give the word digits, or the characters themselves.")
        return cls(characters)

    def strangers(self, text: str) -> list[str]:
        """Signs and separators are never strangers, for an amount must keep them."""
        return [c for c in text if is_glyph(c) and c not in self.characters]

    def settled(self, slot: Slot, alone: bool = False) -> Slot:
        """A letter may become an allowed character. It never gives way to a sign, or to nothing.

        A sign that stands `alone` is part of no amount, so it may be a look-alike too.
        """
        if alone:
            slot = slot.weighted(
                lambda text: OUTSIDE if text and not any(map(is_glyph, text)) and text not in self.characters else 1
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
        glyphs = sum(map(is_glyph, slot.text))
        chances: dict[str, float] = {}
        for text, chance in slot.chances.items():
            twin = text.translate(swaps)
            odds = OUTSIDE ** max(
                len(self.strangers(twin)), len(self.strangers(slot.text)) * (sum(map(is_glyph, text)) < glyphs)
            )
            chances[twin] = chances.get(twin, 0) + chance * odds
        return Slot(ranked(chances), slot.start, slot.end)


def is_glyph(character: str) -> bool:
    return character.isalnum() or character == "|"
