"""Counters for `/metrics`. They are plain numbers, because they are updated on the hot path."""

from collections import Counter, defaultdict

SLOWEST_MS = 10_000


class Counters:
    """Only the event loop counts here. Nothing in it names a session, a seat or an address."""

    def __init__(self) -> None:
        self.commit_ms: defaultdict[int, int] = defaultdict(int)
        """How many entries took each number of milliseconds from their decision to the disk."""
        self.refusals: Counter[str] = Counter()
        """By code."""
        self.retries = 0
        self.queries = 0
        self.slow_readers = 0
        self.forwarded = 0
        self.lost_leases = 0

    def committed(self, ms: int) -> None:
        # The clock can be set forward or back at any moment.
        self.commit_ms[ms if 0 <= ms < SLOWEST_MS else SLOWEST_MS] += 1
