"""Giving aiming hints without holding up the camera."""

from collections.abc import Callable

from reader.cli.outcome import Outcome
from reader.errors import MissingError
from reader.output.speech import Announcer
from reader.output.terminal import note


class Guide:
    """A hint is spoken or printed, never both: a screen reader would say it a second time."""

    def __init__(self, outcome: Outcome) -> None:
        self._outcome = outcome
        self._announcer = Announcer(outcome.rate)
        self._hint = ""

    def give(self, hint: str) -> None:
        self._hint = hint
        if self._outcome.speaking:
            self._announcer.say(hint)
        else:
            note(hint)

    def check(self) -> None:
        """Go over to printing if no voice works."""
        if not self._voice_works(self._announcer.check):
            note(self._hint)

    def hush(self) -> None:
        self._voice_works(self._announcer.hush)

    def _voice_works(self, action: Callable[[], None]) -> bool:
        try:
            action()
        except MissingError as error:
            self._outcome.speaking = False
            self._outcome.fail(error)
            return False
        return True
