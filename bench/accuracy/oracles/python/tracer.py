"""Runs pytest, and writes which lines ran and which function each expression called. Needs Python 3.11.

Usage: tracer.py ROOT OUTPUT [pytest arguments]
"""

import dis
import functools
import json
import linecache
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


def named(code):
    return {"file": relative(code.co_filename), "start": code.co_firstlineno, "name": code.co_name}


@functools.lru_cache(maxsize=8)
def layout(code):
    """The position of every instruction, and the offset and end of each call."""
    ends = [
        (it.offset, (it.positions.end_lineno, it.positions.end_col_offset))
        for it in dis.get_instructions(code)
        if it.opname in ("CALL", "CALL_FUNCTION_EX")
    ]
    return list(code.co_positions()), ends


def describe(caller, offset, code, made):
    positions, ends = layout(caller)
    line, end_line, _, end_column = positions[offset // 2]
    home = made and getattr(sys.modules.get(made.__module__), "__file__", None)
    return {
        "file": relative(caller.co_filename),
        "line": line,
        "end": [end_line, end_column],
        # `@make()` is two calls at one place.
        "applies": linecache.getline(caller.co_filename, line).lstrip().startswith("@")
        and sum(at <= offset and end == (end_line, end_column) for at, end in ends) > 1,
        "caller": named(caller),
        "callee": named(code),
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
