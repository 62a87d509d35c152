"""Reads a list of binary matrices as JSON, each row its columns, and prints what NumPy's SVD says of each."""

import json
import sys
import time

import numpy


def facts(rows):
    matrix = numpy.zeros((len(rows), 1 + max((max(row, default=0) for row in rows), default=0)))
    for at, row in enumerate(rows):
        matrix[at, row] = 1
    matrix -= matrix.mean(axis=0)
    start = time.perf_counter()
    _, values, right = numpy.linalg.svd(matrix, full_matrices=False)
    seconds = time.perf_counter() - start
    total = (values**2).sum()
    energies = values**2 / total if total else values[:0]
    return {
        "seconds": seconds,
        "energies": energies.tolist(),
        "singularValues": values.tolist(),
        "dimensionality": int(numpy.searchsorted(energies.cumsum(), 0.9)) + 1 if total else 0,
        "firstLoadings": right[0].tolist(),
    }


json.dump([facts(rows) for rows in json.load(sys.stdin)], sys.stdout)
