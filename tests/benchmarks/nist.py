"""Correct digits on NIST's linear least-squares sets: `python -m tests.benchmarks.nist FOLDER`."""

import re
import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LinearRegression

from helpers import LinearModel, add_ones
from tests.oracles import digits


def read(path):
    text = path.read_text()
    certified = dict(re.findall(r"^\s+(B\d+)\s+(\S+)\s+\S+\s*$", text, re.MULTILINE))
    data = np.loadtxt(text.splitlines()[60:])
    X, intercept = data[:, 1:], "B0" in certified
    if X.shape[1] == 1:
        X = X ** np.arange(1, len(certified) - intercept + 1)
    return X, data[:, 0], intercept, np.array(list(certified.values()), float)


def main(folder):
    print("| Set | LinearModel | scikit-learn | `lstsq` |\n|---|---|---|---|")
    for path in sorted(Path(folder).glob("*.dat")):
        X, y, intercept, certified = read(path)
        models = [
            kind(fit_intercept=intercept).fit(X, y) for kind in (LinearModel, LinearRegression)
        ]
        found = [np.r_[[model.intercept_] * intercept, model.coef_] for model in models]
        found.append(np.linalg.lstsq(add_ones(X) if intercept else X, y)[0])
        print(f"| {path.stem} |", *(f"{digits(theta, certified):.1f} |" for theta in found))


if __name__ == "__main__":
    main(sys.argv[1])
