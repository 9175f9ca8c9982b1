"""Choosing, from what each frame suggests, the few hints that are worth saying."""

import math
from collections import Counter, deque

from reader.live import aiming

SETTLING, FEWEST = 0.4, 3  # seconds and frames over which a hint must prevail; one odd frame changes nothing
HEARD = 1.0  # seconds that a hint gets before another may cut it off; only "hold still" cannot wait
SWEEP = 4.0  # seconds of finding nothing, or of holding still in vain, before something else is suggested


class Coach:
    def __init__(self, said: str = "") -> None:
        self._recent: deque[tuple[float, str]] = deque()
        self._state, self._since = "", 0.0
        self._said, self._said_at = said, -math.inf

    def hint(self, time: float, suggested: str) -> str | None:
        """A hint only when it differs from the last one."""
        self._recent.append((time, suggested))
        while len(self._recent) > FEWEST and time - self._recent[0][0] > SETTLING:
            self._recent.popleft()
        state, count = Counter(gist(hint) for _, hint in self._recent).most_common(1)[0]
        if state != self._state and count > max(FEWEST, len(self._recent)) / 2:
            self._state, self._since = state, time
        if gist(suggested) != self._state:
            return None
        hint = in_time(suggested, time - self._since)
        if gist(hint) == gist(self._said) or (time - self._said_at < HEARD and hint != aiming.HOLD_STILL):
            return None
        self._said, self._said_at = hint, time
        return hint


def gist(hint: str) -> str:
    """Moving back is one hint, whichever edges it names."""
    return aiming.BACK if hint.startswith(aiming.BACK) else hint


def in_time(hint: str, lasted: float) -> str:
    """The hint, or another way out once it has not helped for some seconds."""
    sweeps = int(lasted / SWEEP)
    if hint == aiming.NOTHING and sweeps:
        return aiming.SEARCH_BACK if sweeps % 2 else aiming.SEARCH_CLOSER
    return aiming.TILT if hint == aiming.HOLD_STILL and sweeps % 2 else hint
