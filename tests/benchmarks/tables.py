"""What `read_table`'s checks cost: `python -m tests.benchmarks.tables [rows]`.

pandas is told the separator and the decimal mark; `read_table` works them out.
"""

import io
import sys
import time

import numpy as np
import pandas as pd

from helpers.data.prepare import prepare
from helpers.data.tables import read_table


def timed(function, *arguments, **options):
    started = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - started, result


def main(rows=100_000):
    table = pd.DataFrame(np.random.default_rng(0).normal(0, 100, (rows, 10)).round(4))
    table = table.add_prefix("x")
    print("| File | MB | `read_table`, s | `read_csv`, s | Ratio | `prepare`, s |")
    print("|---|---|---|---|---|---|")
    for name, marks in {"plain": {}, "decimal commas": {"sep": ";", "decimal": ","}}.items():
        data = table.to_csv(index=False, **marks).encode("utf-8")
        runs = []
        for _ in range(3):
            ours, read = timed(read_table, data)
            theirs, expected = timed(pd.read_csv, io.BytesIO(data), **marks)
            runs.append((ours, theirs, timed(prepare, read, "x0")[0]))
        pd.testing.assert_frame_equal(read, expected)
        ours, theirs, preparing = np.median(runs, axis=0)
        print(
            f"| {name}, {rows:,} × 10 | {len(data) / 1e6:.1f} | {ours:.2f} | {theirs:.2f} "
            f"| {ours / theirs:.0f}× | {preparing:.2f} |"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
