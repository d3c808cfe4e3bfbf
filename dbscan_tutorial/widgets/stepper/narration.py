"""One sentence for each line that matters, in each teaching version.

``v`` holds the version's local variables, just after the line has run.
"""

from collections.abc import Callable, Sequence
from types import SimpleNamespace as Variables
from typing import Any

import numpy as np

from ...core.clustering import NOISE, Clustering
from ...core.english import counted, listing
from ...core.problem import Problem
from ...versions.adapter import dbscan_matrix, dbscan_naive, dbscan_queue

Teller = Callable[[Variables], tuple[str, int | None] | None]  # a sentence and its point, if any
State = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]  # the arrays of a Step
Statements = Sequence[tuple[int, str]]  # line numbers, and code without its comments


def last_line(statements: Statements, beginning: str) -> int:
    return max(number for number, code in statements if code.startswith(beginning))


class Narrator:
    waiting_name = ""
    opening = ""  # the beginning of the statement that starts a cluster

    def __init__(self, data: Problem, names: Sequence[str] | None) -> None:
        self.data, self.names = data, names
        self.labels = [data.label(p, names) for p in range(len(data))]

    def script(self) -> dict[str, Teller]:
        """Map the beginning of a statement to what is said after it."""
        raise NotImplementedError

    def waiting(self, v: Variables) -> Any:
        raise NotImplementedError

    def passed(self, v: Variables) -> list[int]:
        """Give the points that are still on the list, though their turn has come."""
        return []

    def tellers(self, statements: Statements) -> dict[int, Teller]:
        script: dict[str, Teller] = {
            "n = len(": lambda v: (
                f"Nothing is known yet about the {len(v.data)} points.",
                None,
            ),
            **self.script(),
            "cluster += 1": lambda v: (
                f"The {self.waiting_name} has run out, so cluster {v.cluster - 1} is complete.",
                None,
            ),
            "return ": lambda v: (
                f"Done; the rest is noise. {Clustering(v.data, v.labels, v.is_core)}.",
                None,
            ),
        }
        return {last_line(statements, beginning): tell for beginning, tell in script.items()}

    def state(self, v: Variables) -> State:
        n = len(v.data)
        labels = np.array(getattr(v, "labels", [NOISE] * n), dtype=np.int16)
        is_core = np.array(getattr(v, "is_core", [False] * n), dtype=bool)
        waiting, passed = np.array(self.waiting(v), np.int16), np.array(self.passed(v), np.int16)
        return labels, is_core, self.judged(v, labels, is_core), waiting, passed

    def judged(self, v: Variables, labels: np.ndarray, is_core: np.ndarray) -> np.ndarray:
        return is_core | (labels != NOISE)

    def one(self, p: int) -> str:
        return self.data.name(p, self.names)

    def some(self, rows: Any) -> str:
        return listing([self.labels[p] for p in rows]) or "none"

    def cores(self, v: Variables) -> tuple[str, None]:
        cores = self.some(np.flatnonzero(v.is_core))
        return f"The points with {v.data.min_samples} or more neighbours are core: {cores}.", None


class Naive(Narrator):
    waiting_name, opening = "search list", "is_core[p] = True"
    q: int | None = None  # the last point taken from the current search list
    length = 0  # of that list, before the last visit
    unjudged: int | None = None  # visited, but not yet marked as core

    def script(self) -> dict[str, Teller]:
        return {
            "search_list = neighbourhood(p)": lambda v: self.visit(v, v.p, v.search_list),
            "continue": lambda v: (f"So {self.one(v.p)} is noise, for now.", v.p),
            self.opening: self.start,
            "if labels[q] == NOISE": self.pass_over,
            "labels[q] = cluster": self.join,
            "neighbours = neighbourhood(q)": lambda v: self.visit(v, v.q, v.neighbours),
            "search_list +=": self.extend,
        }

    def visit(self, v: Variables, p: int, neighbours: list[int]) -> tuple[str, int]:
        is_enough = len(neighbours) >= v.data.min_samples
        self.unjudged, self.length = p if is_enough else None, len(v.search_list)
        verdict = "enough to be core" if is_enough else "too few to be core"
        if v.labels[p] != NOISE and not is_enough:
            verdict += ", so it is a border point"
        return (
            f"Visit {self.one(p)}. Its disc holds {counted(len(neighbours), 'point')}: {verdict}.",
            p,
        )

    def start(self, v: Variables) -> tuple[str, int]:
        self.q = None
        return (
            f"Cluster {v.cluster} starts at {self.one(v.p)}: its neighbours are the search list.",
            v.p,
        )

    def pass_over(self, v: Variables) -> tuple[str, int] | None:
        self.q = v.q
        if v.labels[v.q] == NOISE:
            return None
        return f"Next on the list, {self.one(v.q)} has a label already, and keeps it.", v.q

    def join(self, v: Variables) -> tuple[str, int]:
        promoted = " It was noise, and is now a border point." * (
            v.visited[v.q] and not v.is_core[v.q]
        )
        return f"Next on the list, {self.one(v.q)} joins cluster {v.cluster}.{promoted}", v.q

    def extend(self, v: Variables) -> tuple[str, int]:
        new = self.some(v.search_list[self.length :])
        return f"As {self.one(v.q)} is core, its unlisted neighbours join the list: {new}.", v.q

    def judged(self, v: Variables, labels: np.ndarray, is_core: np.ndarray) -> np.ndarray:
        visited = np.array(getattr(v, "visited", is_core), dtype=bool)
        return is_core | (visited & (np.arange(len(visited)) != self.unjudged))

    def search_list(self, v: Variables) -> list[int]:
        """Give the list while a cluster is growing, and nothing during the scan."""
        if "p" not in vars(v) or not v.is_core[v.p] or v.labels[v.p] not in (NOISE, v.cluster):
            return []
        return v.search_list

    def passed(self, v: Variables) -> list[int]:
        listed = self.search_list(v)
        return listed[: listed.index(self.q) + 1] if self.q in listed else []

    def waiting(self, v: Variables) -> Any:
        return self.search_list(v)[len(self.passed(v)) :]


class Matrix(Narrator):
    waiting_name, opening = "frontier", "frontier = np.arange"

    def script(self) -> dict[str, Teller]:
        return {
            "distances[": self.measured,
            "adjacent =": lambda v: (f"Of those, {v.adjacent.sum():,} are at most eps.", None),
            "is_core =": self.cores,
            self.opening: lambda v: (
                f"The frontier starts at the first unlabelled core: {self.some([v.start])}.",
                int(v.start),
            ),
            "labels[frontier] =": lambda v: (
                f"The whole frontier joins cluster {v.cluster}.",
                None,
            ),
            "reached =": lambda v: (
                f"Its core points ({self.some(np.flatnonzero(v.frontier & v.is_core))}) "
                f"reach {counted(v.reached.sum(), 'point')}.",
                None,
            ),
            "frontier = reached": lambda v: (
                f"Those still unlabelled are the new frontier: {self.some(self.waiting(v))}.",
                None,
            ),
        }

    def measured(self, v: Variables) -> tuple[str, None] | None:
        is_last_strip = v.top + 16 >= v.n
        return (
            (f"All {v.distances.size:,} distances are measured.", None) if is_last_strip else None
        )

    def waiting(self, v: Variables) -> Any:
        return np.flatnonzero(getattr(v, "frontier", []))


class Queue(Narrator):
    waiting_name, opening = "queue", "queue = deque("

    def script(self) -> dict[str, Teller]:
        return {
            "is_core =": self.cores,
            self.opening: lambda v: (
                f"Cluster {v.cluster} starts: {self.one(v.start)} is core, and enters the queue.",
                int(v.start),
            ),
            "p = queue.popleft()": lambda v: (
                f"Take {self.one(v.p)} from the front. It is "
                + (
                    "core, so it reaches out."
                    if v.is_core[v.p]
                    else "not core, so nothing follows."
                ),
                v.p,
            ),
            "queue.extend(": lambda v: (
                f"Its unlabelled neighbours join the cluster and the queue: {self.some(v.new)}.",
                v.p,
            ),
        }

    def waiting(self, v: Variables) -> Any:
        return list(getattr(v, "queue", []))


NARRATORS: dict[Callable[..., Clustering], type[Narrator]] = {
    dbscan_naive: Naive,
    dbscan_matrix: Matrix,
    dbscan_queue: Queue,
}
