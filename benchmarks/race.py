"""Timing two ways of doing one job, in turn, after checking that they agree."""

from __future__ import annotations

import gc
import operator
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any

from hitmask import Mask

Job = Callable[[], Any]

SECONDS = 3.0  # for each race, once it has had its least number of rounds
ROUNDS = 5


@dataclass
class Row:
    """A result. Times are in seconds for one call."""

    name: str
    ours: float
    peer: float
    target: float | None
    floor: float | None = None
    against_self: bool = False  # the peer is another call of hitmask's
    one_core: float | None = None  # our time there

    @property
    def ratio(self) -> float:
        return self.peer / self.ours

    @property
    def ratio_text(self) -> str:
        return f"{self.ratio:.{2 if self.ratio < 1 else 1 if self.ratio < 100 else 0}f}"


@dataclass
class Budget:
    """A result that must stay under a limit."""

    name: str
    value: float
    limit: float


def best_times(*jobs: Job) -> list[float]:
    """The best time of each job."""
    return best_of(*(partial(time_of, job) for job in jobs))


def time_of(job: Job) -> float:
    start = perf_counter()
    job()
    return perf_counter() - start


def best_of(*timers: Callable[[], float], seconds: float = SECONDS) -> list[float]:
    """The least that each gives. They take turns, so a slow spell falls on them all."""
    best = [float("inf")] * len(timers)
    gc.collect()
    deadline, rounds = perf_counter() + seconds, 0
    while rounds < ROUNDS or perf_counter() < deadline:
        rounds += 1
        for number, timer in enumerate(timers):
            best[number] = min(best[number], timer())
    return best


def best_on_cores(ours: Job, *others: Job) -> tuple[list[float], float | None]:
    """The best times, and ours on one core too, where a process can be held to one."""
    if not hasattr(os, "sched_setaffinity"):
        return best_times(ours, *others), None
    cores = os.sched_getaffinity(0)

    def on_one_core() -> float:
        os.sched_setaffinity(0, {min(cores)})
        seconds = time_of(ours)
        os.sched_setaffinity(0, cores)
        return seconds

    first, *rest = (partial(time_of, job) for job in (ours, *others))
    our_time, alone, *times = best_of(first, on_one_core, *rest, seconds=3 * SECONDS)
    return [our_time, *times], alone


def race_on_cores(name: str, target: float | None, ours: Job, peer: Job) -> Row:
    times, alone = best_on_cores(ours, peer)
    return Row(name, *times, target, one_core=alone)


def race(
    name: str,
    target: float,
    ours: Job,
    peer: Job,
    floor: Job,
    *,
    calls: int = 1,
    agree: Callable[[Any, Any], bool] = operator.eq,
    threaded: bool = False,
) -> Row:
    """`floor` does the least that any library must: an empty call, or one read of the input."""
    if not agree(ours(), peer()):
        raise AssertionError(f"{name}: hitmask and its peer disagree")
    jobs = ours, peer, floor
    times, alone = best_on_cores(*jobs) if threaded else (best_times(*jobs), None)
    our_time, peer_time, floor_time = (time / calls for time in times)
    return Row(name, our_time, peer_time, target, floor_time, one_core=alone and alone / calls)


def empty_calls(count: int) -> Job:
    """A loop like the others around a native method that only returns its own object."""
    cases = [(Mask.rect(1, 1), None)] * count
    return lambda: [a.__deepcopy__(b) for a, b in cases]


def same_truth(ours: list[Any], theirs: list[Any]) -> bool:
    return list(map(bool, ours)) == list(map(bool, theirs))
