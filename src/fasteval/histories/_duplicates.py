"""Knows a hand that was met before."""

from collections import defaultdict
from hashlib import blake2b

_BUCKETS = 8192


class SeenHands:
    """Keeps 8 bytes of a hash for each, as a set of strings would take 100."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)

    def is_new(self, identity: str | None, is_whole: bool) -> bool:
        """A copy that is cut off or damaged is not kept, so that it cannot hide a whole one."""
        if identity is None:
            return True
        digest = blake2b(identity.encode(), digest_size=10).digest()
        bucket = self._buckets[int.from_bytes(digest[:2]) % _BUCKETS]
        if digest[2:] in bucket:
            return False
        if is_whole:
            bucket += digest[2:]
        return True
