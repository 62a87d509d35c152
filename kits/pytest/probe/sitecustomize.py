"""Starts measuring in every Python process of the run: pytest, its workers, and whatever the tests start."""

import os
import sys


def _run_the_one_that_this_hides():
    here = os.path.dirname(os.path.abspath(__file__))
    path, this = sys.path[:], sys.modules.pop("sitecustomize")
    sys.path[:] = [entry for entry in path if os.path.abspath(entry) != here]
    try:
        import sitecustomize  # noqa: F401
    except ImportError:
        sys.modules["sitecustomize"] = this
    finally:
        sys.path[:0] = [here]


_run_the_one_that_this_hides()
try:
    import callscope_probe
except (ImportError, SyntaxError):
    pass  # A test started another interpreter, which has no coverage.py.
else:
    callscope_probe.start()
