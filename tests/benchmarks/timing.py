"""Time rivals side by side."""

import contextlib
import io
import statistics
import time
import tracemalloc


def seconds(*jobs, budget=1.5):
    """The median time of each job, taking turns, for at least five rounds."""
    times, end = [[] for _ in jobs], time.perf_counter() + budget
    with contextlib.redirect_stdout(io.StringIO()):
        while len(times[0]) < 5 or time.perf_counter() < end:
            for job, record in zip(jobs, times, strict=True):
                start = time.perf_counter()
                job()
                record.append(time.perf_counter() - start)
    return [statistics.median(record) for record in times]


def peak_bytes(job):
    """The most memory that a job allocates at once."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
