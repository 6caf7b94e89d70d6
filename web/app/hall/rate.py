"""How often one address may ask."""

import threading
import time

BURST = 300
PER_SECOND = 10


class Allowance:
    def __init__(self) -> None:
        self._left: dict[str | None, tuple[float, float]] = {}  # and as of when
        self._lock = threading.Lock()

    def take(self, address: str | None) -> bool:
        with self._lock:
            now = time.monotonic()
            left, then = self._left.get(address, (BURST, now))
            left = min(left + (now - then) * PER_SECOND, BURST)
            self._left[address] = (left - 1 if left >= 1 else left), now
            return left >= 1
