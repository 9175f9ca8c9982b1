"""Where word lists come from, and which of their entries are words."""

import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from reader.errors import InputError, MissingError
from reader.languages import ACCENTED_TILES, without_region
from reader.solver.files import decoded
from reader.solver.limits import MAX_WORD
from reader.solver.tiles import as_tiles

ENGLISH = Path(__file__).with_name("english.txt")
SYSTEM_LISTS = Path("/usr/share/dict")


class Language(NamedTuple):
    file: str  # under SYSTEM_LISTS; Debian's package is this name after a w, unless `package` says otherwise
    encoding: str = "utf-8-sig"
    package: str = ""
    accented: str = ""


LANGUAGES = {
    "bg": Language("bulgarian"),
    "ca": Language("catalan"),
    "da": Language("danish"),
    "de": Language("ngerman"),
    "eo": Language("esperanto"),
    "es": Language("spanish"),
    "fr": Language("french"),
    "ga": Language("irish"),
    "it": Language("italian"),
    "nb": Language("bokmaal", "latin-1", "wnorwegian"),
    "nl": Language("dutch"),
    "nn": Language("nynorsk", "latin-1", "wnorwegian"),
    "no": Language("bokmaal", "latin-1", "wnorwegian"),
    "pl": Language("polish"),
    "pt": Language("portuguese"),
    "sv": Language("swedish", "latin-1"),
    "uk": Language("ukrainian"),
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


def word_list_for(language: str, own: str | os.PathLike[str] | None = None) -> WordList:
    """The user's own list, or else the shipped one for English and the system's for other languages."""
    if own:
        return WordList(os.fspath(own))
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
    return WordList(path, system._replace(accented=ACCENTED_TILES.get(code, "")))


def _playable(text: str, language: Language) -> str:
    """A spelling checker's list without the names and abbreviations that capitals give away, spelled in its tiles."""
    first = 1 if language.file == LANGUAGES["de"].file else 0  # every German noun has a capital
    text = as_tiles("\n".join(entry for entry in text.splitlines() if entry[first:].islower()))
    for letter in set(text) - set(language.accented):
        text = text.replace(letter, unicodedata.normalize("NFD", letter)[0])
    return text
