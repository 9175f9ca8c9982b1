"""Telling the user how each input went, and the exit code that sums it up."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum

import typer

from reader.errors import InputError, MissingError, OutputError, ReaderError, UsageError
from reader.output.terminal import note
from reader.sentences import led_by


class Exit(IntEnum):
    SURE = 0
    USAGE = 2
    NOT_SURE = 3
    NOTHING_FOUND = 4
    BAD_FILE = 5
    MISSING = 6


EXIT_FOR = {UsageError: Exit.USAGE, InputError: Exit.BAD_FILE, OutputError: Exit.BAD_FILE, MissingError: Exit.MISSING}


@dataclass
class Outcome:
    """Keeps the highest exit code so far, and speaks if the user asked for it and a voice works."""

    speaking: bool
    rate: int | None
    code: Exit = Exit.SURE

    def record(self, code: Exit, sentences: Sequence[str] = ()) -> None:
        """Count a result, and print its doubts or advice on stderr. Call `say` once the result is printed too."""
        self.code = max(self.code, code)
        for sentence in sentences:
            note(sentence)

    def say(self, sentences: Sequence[str], result: str = "", language: str = "en") -> None:
        """Speak our own sentences first, then the result in its language."""
        if not self.speaking:
            return
        from reader.output.speech import speak

        try:
            for text, voice in ((" ".join(sentences), "en"), (result, language)):
                if text:
                    speak(text, voice, self.rate)
        except MissingError as error:
            self.speaking = False
            self.fail(error)

    def warn(self, sentences: Sequence[str], code: Exit = Exit.SURE) -> None:
        """Print and speak sentences that go with no result."""
        self.record(code, sentences)
        self.say(sentences)

    def fail(self, error: ReaderError, json_about: dict[str, str] | None = None) -> None:
        """The one place where an error becomes a sentence and, with the fields that name its input, a line of JSON."""
        if json_about:
            from reader.output.records import show_json

            show_json(json_about | {"error": str(error)})
        self.warn([str(error)], EXIT_FOR[type(error)])


def not_sure(doubts: Sequence[str]) -> list[str]:
    """Doubts as they are told: "Not sure: the page is blurred. Hold still." """
    return [led_by("Not sure:", doubt) for doubt in doubts]


@contextmanager
def reporting(speak: bool, rate: int | None) -> Iterator[Outcome]:
    """Run a command's body, and end the program with the highest code that it recorded."""
    outcome = Outcome(speak, rate)
    try:
        yield outcome
    except ReaderError as error:
        outcome.fail(error)
    raise typer.Exit(outcome.code)
