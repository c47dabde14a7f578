import tracemalloc
from contextlib import contextmanager


@contextmanager
def most_memory():
    """Gives a function that tells, after the block, the most bytes that the block held at once."""
    peak = 0
    tracemalloc.start()
    try:
        yield lambda: peak
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
