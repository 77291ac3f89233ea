"""How fast one user may send commands and taps."""

from collections.abc import Hashable

BURST_SECONDS = 10
"""How many seconds' allowance of commands a user can send at once."""


class RateLimit:
    def __init__(self, per_second: int) -> None:
        self.per_second = per_second
        self._paid_until: dict[Hashable, float] = {}
        self._swept = 0.0

    def allows(self, who: Hashable, now: float) -> bool:
        if now - self._swept > BURST_SECONDS:
            self._swept, self._paid_until = now, {key: at for key, at in self._paid_until.items() if at > now}
        until = max(now, self._paid_until.get(who, now))
        if until - now >= BURST_SECONDS:
            return False
        self._paid_until[who] = until + 1 / self.per_second
        return True
