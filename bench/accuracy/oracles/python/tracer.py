"""Runs pytest, and writes which lines ran and which function each expression called. Needs Python 3.11.

Usage: tracer.py ROOT OUTPUT [pytest arguments]
"""

import json
import os
import sys
import threading

import pytest

root, output, *arguments = sys.argv[1:]
root += os.sep
lines = set()
# By identity: code objects of different files can be equal.
calls = {}


def on_line(frame, event, _):
    if event == "line":
        lines.add((frame.f_code.co_filename, frame.f_lineno))
    return on_line


def on_call(frame, _event, _):
    code, caller = frame.f_code, frame.f_back
    if not code.co_filename.startswith(root):
        return None
    if caller and caller.f_code.co_filename.startswith(root):
        made = None
        if code.co_name == "__init__" and code.co_argcount:
            made = type(frame.f_locals[code.co_varnames[0]])
        calls[id(caller.f_code), caller.f_lasti, id(code), id(made)] = (caller.f_code, caller.f_lasti, code, made)
    return on_line


def relative(path):
    return os.path.relpath(path, root).replace(os.sep, "/")


def describe(caller, offset, code, made):
    line, end_line, _, end_column = list(caller.co_positions())[offset // 2]
    home = made and getattr(sys.modules.get(made.__module__), "__file__", None)
    return {
        "file": relative(caller.co_filename),
        "line": line,
        "end": [end_line, end_column],
        "callee": {"file": relative(code.co_filename), "start": code.co_firstlineno, "name": code.co_name},
        "made": home and {"file": relative(home), "name": made.__name__},
    }


class KeepTracing:
    """Python drops a tracer that overflows the stack, as in a test of deep recursion."""

    def pytest_runtest_setup(self):
        sys.settrace(on_call)


threading.settrace(on_call)
sys.settrace(on_call)
pytest.main(["-q", "--tb=no", "-p", "no:cacheprovider", "--continue-on-collection-errors", *arguments], [KeepTracing()])
sys.settrace(None)
with open(output, "w", encoding="utf-8") as file:
    ran = [[relative(path), line] for path, line in lines]
    json.dump({"lines": ran, "calls": [describe(*call) for call in calls.values()]}, file)
