"""Time rivals side by side."""

import contextlib
import io
import statistics
import time
import tracemalloc


def seconds(*jobs):
    """The median time of each job, over five turns. A quick job runs many times in a turn."""
    times = [[] for _ in jobs]
    with contextlib.redirect_stdout(io.StringIO()):
        for _ in range(5):
            for job, record in zip(jobs, times, strict=True):
                time.sleep(0.15)  # the last job's BLAS threads keep spinning for a while
                end = time.perf_counter() + 0.05
                while (start := time.perf_counter()) < end:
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
