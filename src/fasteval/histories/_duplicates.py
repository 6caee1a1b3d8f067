"""Knows a hand that was met before."""

from collections import defaultdict

_BUCKETS = 8192


class SeenHands:
    """Keeps 8 bytes of a hash for each, as a set of strings would take 100."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)

    def is_new(self, identity: str | None, is_whole: bool) -> bool:
        """A copy that is cut off or damaged is not kept, so that it cannot hide a whole one."""
        if identity is None:
            return True
        key = hash(identity)
        digest, bucket = key.to_bytes(8, signed=True), self._buckets[key % _BUCKETS]
        if digest in bucket:
            return False
        if is_whole:
            bucket += digest
        return True
