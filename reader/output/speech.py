"""Speaking: through the user's Speech Dispatcher where it answers, otherwise through pyttsx3."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache

from reader.errors import MissingError
from reader.output.terminal import UNSAFE

USUAL_RATE = 175  # words a minute: eSpeak's default, and 0 on Speech Dispatcher's scale of -100 to 100
ANSWER_TIME = 5  # seconds for Speech Dispatcher to start, or to say nothing
STOP_CHECK = 0.02  # seconds between looks at whether to stop talking; too short to be heard
INSTALL = {
    "darwin": "add one in System Settings, under Accessibility, Spoken Content",
    "win32": "add one in Settings, under Time and language, Speech",
}.get(sys.platform, "install espeak-ng and alsa-utils, or speech-dispatcher, and check that sound plays")


class CutOff(Exception):
    """What was being said is no longer wanted."""


class Announcer:
    """Speaks in the background. Each sentence cuts off the one before it."""

    def __init__(self, rate: int | None) -> None:
        self._rate = rate
        self._pool = ThreadPoolExecutor(1)
        self._stop = threading.Event()
        self._saying: Future[None] | None = None

    def say(self, sentence: str) -> None:
        self._stop.set()
        self._stop = threading.Event()
        self._saying = self._pool.submit(speak, sentence, "en", self._rate, self._stop)

    def check(self) -> None:
        """Raises MissingError once a sentence has found no voice."""
        if self._saying and self._saying.done():
            self.hush()

    def hush(self) -> None:
        """Returns when it is quiet."""
        self._stop.set()
        saying, self._saying = self._saying, None
        if saying:
            with suppress(CutOff):
                saying.result()


def speak(text: str, language: str, rate: int | None = None, stop: threading.Event | None = None) -> None:
    """Say the text and wait until it is said. Without a `rate`, in words a minute, the user's own setting holds."""
    if dispatcher_answers():
        pace = [] if rate is None else [f"--rate={max(-100, min(100, round(100 * (rate / USUAL_RATE - 1))))}"]
        try:
            if _spoken_by(["spd-say", "--wait", "--pipe-mode", f"--language={language}", *pace], text, stop):
                return
        except (KeyboardInterrupt, CutOff):
            subprocess.run(["spd-say", "--stop"], capture_output=True)  # the service would talk on without us
            raise
    if not _spoken_by([sys.executable, "-P", "-m", "reader.output.voice", language, str(rate or "")], text, stop):
        raise MissingError(f"No voice for language {language} could speak: {INSTALL}.")


@cache
def dispatcher_answers() -> bool:
    """Whether Speech Dispatcher can be heard.

    Without a voice, its "dummy" module accepts text and does not say it. Without a sound device, it never finishes.
    """
    if not shutil.which("spd-say"):
        return False
    try:
        listing = subprocess.run(["spd-say", "--list-output-modules"], capture_output=True, timeout=ANSWER_TIME)
        if not set(listing.stdout.splitlines()[1:]) - {b"dummy"}:
            return False
        return subprocess.run(["spd-say", "--wait", " "], capture_output=True, timeout=ANSWER_TIME).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def as_words(text: str) -> str:
    """One line for each paragraph, with nothing left that a speech engine takes for a command.

    eSpeak and macOS obey [[...]], spd-say obeys a line that starts with !-!, and Windows parses one that starts with <.
    """
    paragraphs = (UNSAFE.sub(" ", paragraph).strip() for paragraph in text.split("\n\n"))
    words = re.sub(r"(?<=\[)(?=\[)|(?<=!)(?=-!)", " ", "\n".join(filter(None, paragraphs)))
    return re.sub(r"(?m)^<", ", <", words) + "\n"


def _spoken_by(command: list[str], text: str, stop: threading.Event | None) -> bool:
    # pyttsx3 keeps the sound in a temporary file, which it cannot remove when it is cut off.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, tempfile.TemporaryFile() as words:
        words.write(as_words(text).encode())
        words.seek(0)
        with subprocess.Popen(
            command,
            stdin=words,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=os.environ | {"TMPDIR": scratch},
            start_new_session=True,
        ) as voice:
            try:
                while not (stop and stop.is_set()):
                    with suppress(subprocess.TimeoutExpired):
                        complaints = voice.communicate(timeout=STOP_CHECK)[1]
                        # On Linux pyttsx3 plays through aplay and ignores its failure.
                        return voice.returncode == 0 and b"aplay:" not in complaints
                raise CutOff
            finally:
                _end(voice)


def _end(voice: subprocess.Popen[bytes]) -> None:
    """With the player that it has started."""
    if voice.poll() is not None:
        return
    if sys.platform == "win32":
        voice.kill()
    else:
        os.killpg(voice.pid, signal.SIGKILL)
