"""What `fasteval bench` found."""

from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass
class Race:
    job: str
    seconds: float
    fasteval_seconds: float
    ratio: float  # above 1 where fasteval is the faster
    note: str


@dataclass
class PeerResult:
    name: str
    package: str | None = None  # None for the user's own function
    version: str | None = None
    hands_checked: int = 0  # and found to be in the right order
    better: str | None = None  # "higher" or "lower"
    races: list[Race] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


@dataclass
class Report:
    cpu: str
    backend: str
    versions: dict[str, str]
    hands: str  # those that the back ends scored, in words
    hands_per_second: dict[str, float]
    peers: list[PeerResult]
    absent: list[str]  # packages

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def has_failed_function(self) -> bool:
        return any(peer.problems for peer in self.peers if peer.package is None)

    def machine(self) -> str:
        return ", ".join([self.cpu, *map(" ".join, self.versions.items())])

    def by_job(self) -> dict[str, list[tuple[str, Race]]]:
        """Each job's peers by name, fastest first."""
        found: dict[str, list[tuple[str, Race]]] = {}
        for peer in self.peers:
            for race in peer.races:
                found.setdefault(race.job, []).append((peer.name, race))
        return {job: sorted(rows, key=lambda row: row[1].ratio) for job, rows in found.items()}
