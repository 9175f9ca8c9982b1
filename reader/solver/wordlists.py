"""Where word lists come from, and which of their entries are words."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from reader.errors import InputError, MissingError
from reader.languages import without_region
from reader.solver.files import decoded
from reader.solver.limits import MAX_WORD
from reader.solver.tiles import as_tiles

ENGLISH = Path(__file__).with_name("english.txt")
SYSTEM_LISTS = Path("/usr/share/dict")


class Language(NamedTuple):
    file: str  # under SYSTEM_LISTS; Debian's package is this name after a w, unless `package` says otherwise
    accented: str = ""  # the accented letters that have tiles of their own; other accents are dropped
    encoding: str = "utf-8-sig"
    package: str = ""


LANGUAGES = {
    "bg": Language("bulgarian", "Й"),
    "ca": Language("catalan", "Ç"),
    "da": Language("danish", "Å"),
    "de": Language("ngerman", "ÄÖÜ"),
    "eo": Language("esperanto", "ĈĜĤĴŜŬ"),
    "es": Language("spanish", "Ñ"),
    "fr": Language("french"),
    "ga": Language("irish", "ÁÉÍÓÚ"),
    "it": Language("italian"),
    "nb": Language("bokmaal", "Å", "latin-1", "wnorwegian"),
    "nl": Language("dutch"),
    "nn": Language("nynorsk", "Å", "latin-1", "wnorwegian"),
    "no": Language("bokmaal", "Å", "latin-1", "wnorwegian"),
    "pl": Language("polish", "ĄĆĘŃÓŚŹŻ"),
    "pt": Language("portuguese", "Ç"),
    "sv": Language("swedish", "ÅÄÖ", "latin-1"),
    "uk": Language("ukrainian", "ЙЇ"),
}


@dataclass(frozen=True)
class WordList:
    path: Path | str
    # A graded list has a paragraph for each grade, the most common words first. A spelling checker's has names too.
    spelling: Literal["plain", "graded"] | Language = "plain"

    def parse(self, content: bytes) -> tuple[list[list[str]], int]:
        """The words of each grade as tiles, and how many entries were left out as no words."""
        name = f"the word list {self.path}"
        if isinstance(self.spelling, Language):
            text = _playable(decoded(content, name, self.spelling.encoding), self.spelling)
        else:
            text = decoded(content, name)
        grades, left_out = [], 0
        for part in re.split(r"\n\s*\n", text) if self.spelling == "graded" else [text]:
            entries = [entry for line in as_tiles(part).splitlines() if (entry := line.strip())]
            words = [entry for entry in entries if entry.isalpha() and 1 < len(entry) <= MAX_WORD]
            left_out += len(entries) - len(words)
            # Most German sets have no ß, and spell it SS.
            doubled = (word.replace("ẞ", "SS") for word in words if "ẞ" in word)
            grades.append(words + [word for word in doubled if len(word) <= MAX_WORD])
        if not any(grades):
            cause = "has no line that is just one word of two or more letters" if left_out else "is empty"
            raise InputError(f"No words: {name} {cause}. Save it as UTF-8 text with one word on each line.")
        return grades, left_out


def word_list_for(language: str) -> WordList:
    """The shipped list for English, and the system's for other languages. A region, as in en-GB, is ignored."""
    code = without_region(language)
    if code == "en":
        return WordList(ENGLISH, "graded")
    own_list = "give a text file with one word on each line as --words FILE"
    if code not in LANGUAGES:
        source = ", such as the headwords of Nykysuomen sanalista from kotus.fi" if code == "fi" else ""
        known = ", ".join(sorted(["en", *LANGUAGES]))
        raise MissingError(f"No word list for language {language}: {own_list}{source}. Lists are known for {known}.")
    system = LANGUAGES[code]
    path = SYSTEM_LISTS / system.file
    if not path.exists():
        package = system.package or f"w{system.file}"
        raise MissingError(
            f"No word list for language {language}: install the package {package} (Debian, Ubuntu), or {own_list}."
        )
    return WordList(path, system)


def _playable(text: str, language: Language) -> str:
    """A spelling checker's list without the names and abbreviations that capitals give away, spelled in its tiles."""
    first = 1 if language == LANGUAGES["de"] else 0  # every German noun has a capital
    text = as_tiles("\n".join(entry for entry in text.splitlines() if entry[first:].islower()))
    for letter in set(text) - set(language.accented):
        text = text.replace(letter, unicodedata.normalize("NFD", letter)[0])
    return text
