"""Runs pytest in the current folder, and writes the first line of each of its functions that ran.

Usage: python_trace.py OUTPUT [pytest's arguments]
"""

import inspect
import json
import os
import sys
import threading

import pytest

ran = {}


def note(frame, event, _argument):
    if event == "call":
        # Equal code objects may come from different files.
        ran[id(frame.f_code)] = frame.f_code


threading.setprofile(note)
sys.setprofile(note)
status = pytest.main(sys.argv[2:])
sys.setprofile(None)

root = os.getcwd() + os.sep
# The bodies of modules and classes run on import, whether or not anything uses them.
places = {
    (code.co_filename[len(root) :], code.co_firstlineno)
    for code in list(ran.values())
    if code.co_filename.startswith(root) and code.co_flags & inspect.CO_OPTIMIZED and code.co_name[0] != "<"
}
with open(sys.argv[1], "w", encoding="utf-8") as output:
    json.dump([{"file": file, "line": line} for file, line in sorted(places)], output)
sys.exit(status)
