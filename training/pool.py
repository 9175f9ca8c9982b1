"""Using each generated scene several times, because drawing one costs more than learning from it."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from numpy.random import Generator

T = TypeVar("T")


def pooled(rng: Generator, make: Callable[[], T], uses: int, size: int = 300) -> Iterator[T]:
    """Things from `make` in a shuffled order, each about `uses` times."""
    pool: list[T] = []
    while True:
        if len(pool) < size:
            pool.append(make())
        else:
            pool[rng.integers(size)] = make()
        for index in rng.integers(len(pool), size=min(uses, len(pool))):
            yield pool[index]
