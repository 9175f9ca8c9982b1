"""Which English braille a text is in: contracted or not, and UEB or the older code, American or British."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from reader.braille.codes import ueb
from reader.braille.codes.words import is_english, sense

STRETCHES, STRETCH = 20, 40  # a long text is judged by so many stretches of so many words, and a page by all

# The commonest groupsigns, and the same letters spelled out. A page of prose has 50 or more of the one or the other.
GROUPSIGNS = b"!&]9\\$5+"
SPELLED_OUT = ("th", "and", "er", "in", "ou", "ed", "en")
CLEAR = 8  # of either, and this many times those of the other kind, make the grade plain
# Contracted braille spells out few of the words that it could contract, and a misread cell in uncontracted braille
# seldom makes a word. So one contraction outweighs this many words that are spelled out.
CONTRACTION_WEIGHT = 4

# These patterns are compiled only for a text whose grade is not plain.
CONTRACTIBLE = (
    r"and|for|of|[cgstw]h|e[dnr]|o[uw]|st|in|ar|[a-z]ea[a-z]"
    r"|^,?(?:but|can|do|from|go|have|like|more|not|so|us|will|it|as|be|was|his|day|one|some|time|had|said|good)[1-8]?$"
)
LABEL = r",[a-z][1-4]?"  # inside a sentence, as in "room B", this is no wordsign
STOPS = "4680"
ONLY_LETTERS = r"[8,']*+([a-z]++)[0-8']*+"

# Signs that UEB reads without complaint, but that its writers would not use.
OLDER_ONLY = r"^,?0[^0-8'\"]|[^-]--(?!-)|'''|^4#|^_\+|^=a$"
MAY_BE_OLDER = re.compile(
    OLDER_ONLY + r"|^[8,]*+(?:[-67.]|96).|^,?[&=()][&=()!a][1-4]?$|[^-,;\"<8](?:#|,[ny])|[^0-8]4[^0-8#]"
)
# UEB's own signs, and what the older code would have contracted.
UEB_ONLY = r'"[<>]|,-|,,,|;;|[\^_][127][,a-z]|@[sl]|444|#[a-j]+(?:4[a-j]|3#|\.0|\^j)'
CONTRACTED_UEB_ONLY = UEB_ONLY + "|[a-z]ble|a;n|[a-z]ally| com| (?:to|by|9to) "
# Dots 36 begin "comes" in the older code, and the ending "-es" in UEB.
ENDING = r"-(?:es|9g|\]s?|ic|ical)[0-8]*"

# Numbers and addresses as only one edition writes them. UEB would make "12βe" of the American 12.25.
AMERICAN = (
    r"#(?:[a-j1]*\.[a-j]{2}|j?\.[a-j]|[a-j]{1,2}3[a-j]{2}(?![a-z])|[a-j]{4}-[a-j]{2}(?![a-z])|[a-j]+(?:@3p|;dg))"
    r"|^##[a-j]|_\+.+_:|^[78]?,?[a-z]\.(?:,[a-z]|[a-cf-mo-ru-z])[4.]"
)
BRITISH = (
    r"#(?:j1[a-j]|[a-j]{1,3}'[a-j]{3}|[a-j]{1,2}#[a-j]{2}(?![a-z/])|[a-j]+#[a-g][2-68]$|[a-j]+0;,[cf])"
    r"|^[768]?l#[a-j]++(?![k-z])|^3p[0-8]*$|,\+.+,\+"
)
# These have a rarer meaning in UEB: 2.5 is "2ε", 1-2 is "1-but", and the British 2.5 is "2,5". They never settle it.
LIKELY_AMERICAN = r"#[a-j]+(?:\.[a-j]|-[b-hj][a-j]?[0-8]*$|-a[a-cefh-j][0-8]*$|(?<=[a-j]{3})-[a-j]{4}[0-8]*$)"
LIKELY_BRITISH = r"^[^#]*#[a-j]+1(?:[a-j]{1,2}|[a-j]{4,})(?![a-j]|1[a-j#])"
SETTLED = 2  # the lead in evidence that rules a code out. A sign that only one code has counts this much.

Edition = Literal["UEB", "American", "British"]


class Variety(NamedTuple):
    contracted: bool
    edition: Edition = "UEB"
    rivals: tuple[Edition, ...] = ()  # the other editions that the text leaves open
    guessed: bool = False  # nothing shows the grade, and it changes the print

    @property
    def older(self) -> bool:
        return self.edition != "UEB"

    @property
    def mode(self) -> int:
        return 0 if self.contracted else ueb.UNCONTRACTED

    def read(self, word: str, mode: int) -> tuple[str, int]:
        if self.older:
            from reader.braille.codes import older

            return older.read(word, mode, self.edition == "British")
        return ueb.read(word, mode)

    def print_of(self, word: str) -> str:
        """The print of a word outside any passage."""
        return self.read(word, self.mode)[0]


def of_text(words: Sequence[str], grade: str) -> Variety:
    starts = range(0, len(words), max(STRETCH, len(words) // STRETCHES))
    sample = [word for start in starts for word in words[start : start + STRETCH] if word.strip()]
    contracted = _plainly_contracted(" ".join(sample)) if grade == "auto" else grade == "2"
    found = _with_edition(contracted is not False, sample, words)
    if contracted is None:
        contracted, guessed = _by_votes(sample, found.edition)
        # A word that is spelled out, such as "to", shows UEB only in a contracted text.
        return (found if contracted else _with_edition(False, sample, words))._replace(guessed=guessed)
    return found


def of_page(text: str, overall: Variety) -> Variety:
    """The variety of the whole text, in the grade of this page if that is plain."""
    # A spelling takes two cells or more, so a page that is rich in groupsigns has no room to be plainly uncontracted.
    if overall.contracted and not overall.guessed and CLEAR * _groupsigns(text) > len(text) / 2:
        return overall
    contracted = _plainly_contracted(text)
    return overall if contracted is None else overall._replace(contracted=contracted, guessed=False)


def _groupsigns(text: str) -> int:
    return len(text) - len(text.encode().translate(None, GROUPSIGNS))


def _plainly_contracted(text: str) -> bool | None:
    """Whether the text is contracted, or None if a glance does not show it."""
    signs, spelled_out = _groupsigns(text), sum(map(text.count, SPELLED_OUT))
    if signs >= CLEAR and signs > spelled_out:
        return True
    return False if spelled_out >= CLEAR * max(signs, 1) else None


def _with_edition(contracted: bool, sample: Sequence[str], words: Sequence[str]) -> Variety:
    text = " " + " ".join(sample)
    against = len(re.findall(CONTRACTED_UEB_ONLY if contracted else UEB_ONLY, text))
    suspects = list(filter(MAY_BE_OLDER.search, sample))
    marked = _marked(sample)
    if against >= len(suspects) + len(marked) + SETTLED:
        return Variety(contracted)
    older = sum(map(_shows_older, suspects))
    plain, likely = _count(marked, AMERICAN, BRITISH), _count(marked, LIKELY_AMERICAN, LIKELY_BRITISH)
    lead = older + SETTLED * plain - against - (SETTLED - 1) * len(re.findall(UEB_ONLY, text))
    if older + SETTLED * plain + likely <= against:
        return Variety(contracted, "UEB", () if lead + likely <= -SETTLED else ("American", "British"))
    # Numbers are few, and nothing else tells the editions apart, so all of them are looked at.
    marked = _marked(words)
    american, british = _count(marked, AMERICAN), _count(marked, BRITISH)
    editions: tuple[Edition, Edition] = ("American", "British")
    if (british, _count(marked, LIKELY_BRITISH)) > (american, _count(marked, LIKELY_AMERICAN)):
        editions = ("British", "American")
    rivals = () if bool(american) != bool(british) else editions[1:]
    return Variety(contracted, editions[0], rivals if lead >= SETTLED else (*rivals, "UEB"))


def _marked(words: Sequence[str]) -> list[str]:
    """The few words that may be a number, an abbreviation or an address."""
    return [word for word in words if "#" in word or "+" in word or "." in word or "3p" in word]


def _count(words: Sequence[str], *patterns: str) -> int:
    return sum(bool(re.search("|".join(patterns), word)) for word in words)


def _shows_older(word: str) -> bool:
    if re.search(OLDER_ONLY, word):
        return True
    older = Variety(True, "American").print_of(word)
    known = sense(Variety(contracted=True).print_of(word))[0]
    return is_english(older) and sense(older)[0] > known and not re.fullmatch(ENDING, word)


def _by_votes(words: Sequence[str], edition: Edition) -> tuple[bool, bool]:
    """Whether the text is contracted, and whether that is a guess."""
    contractions = spelled_out = either = 0
    only_lone_letters = True
    for previous, word in pairwise(["4", *words]):
        if word != ",i" and re.fullmatch(LABEL, word) and previous[-1] not in STOPS:
            continue
        text = Variety(True, edition).print_of(word)
        letters = re.fullmatch(ONLY_LETTERS, word)
        if word == ",i" or (any(sense(text)) and not re.fullmatch(",?[a-z]", word)):
            only_lone_letters = False
        if word[0] == "#" or not is_english(text):
            continue
        if text == Variety(False, edition).print_of(word):
            spelled_out += bool(re.search(CONTRACTIBLE, word))
        elif letters:
            either += 1  # a letter or its wordsign, an abbreviation or a shortform
        else:
            contractions += 1
    if contractions or spelled_out:
        return contractions * CONTRACTION_WEIGHT > spelled_out, False
    # Letters by themselves are an alphabet or a label. Among words, several are more likely wordsigns.
    guessed = bool(either) and not only_lone_letters
    return guessed and either > 1, guessed
