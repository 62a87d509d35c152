"""Prints seeded edits of a pytest project that change no signature, as JSON. The project's own tests are the truth.

Usage: python behaviour.py SOURCES SEED COUNT, in a copy of the project
A plant changes what a function returns or raises, and fails a test. Its `callers` are the lines of the functions that
called it, when the edited expression ran in a failing test. A harmless edit only restates the code, and fails none.
This file is also the pytest plugin that records them.
"""

import ast
import json
import os
import random
import subprocess
import sys
from pathlib import Path

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
RESULTS = {"bool": "not ({})", "int": "({}) + 1", "float": "({}) * 1000", "str": "({}).upper()", "list": "({})[::-1]", "tuple": "({})[::-1]"}
REPORT = Path("behaviour-report.json").resolve()
SUITE_SECONDS, MOST_FAILURES = 300, 10

calls, failures = set(), {}


def reached():
    caller = sys._getframe(2)
    calls.add((caller.f_code.co_filename, caller.f_lineno))


def pytest_runtest_logstart():
    calls.clear()


def pytest_runtest_logreport(report):
    if report.failed:
        failures[report.nodeid] = sorted(calls)


def pytest_unconfigure():
    REPORT.write_text(json.dumps(failures))


def failing(sources, known=()):
    """The calls in each test that newly fails. None when the suite hangs or does not load."""
    paths = [str(Path(sources).resolve()), str(Path(__file__).resolve().parent)]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(paths), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "pytest", "-p", "behaviour", "-p", "no:cacheprovider", "--tb=no"]
    command += [] if known == () else [f"--maxfail={len(known) + MOST_FAILURES}"]
    try:
        run = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=SUITE_SECONDS)
        found = json.loads(REPORT.read_text()) if run.returncode in (0, 1) else None
    except (subprocess.TimeoutExpired, FileNotFoundError):
        return None
    finally:
        REPORT.unlink(missing_ok=True)
    return found and {test: it for test, it in found.items() if test not in known}


def own_nodes(node):
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, (*FUNCTIONS, ast.ClassDef, ast.Lambda)):
            yield child
            yield from own_nodes(child)


def edits_in(function):
    """The kind of edit, the node to replace, and a template that `{}` puts its source into."""
    returned = ast.unparse(function.returns).split("[")[0] if function.returns else None
    for node in own_nodes(function):
        if isinstance(node, ast.Return) and node.value:
            if returned in RESULTS:
                yield f"other {returned}", node.value, RESULTS[returned]
            yield "harmless", node, "answer = {}\n" + " " * node.col_offset + "return answer"
        elif isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
            yield "other error", node.exc.func, "ArithmeticError"


def edited(source, node, template):
    lines = source.splitlines(keepends=True)
    start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
    end = sum(map(len, lines[: node.end_lineno - 1])) + node.end_col_offset
    old = source[start:end].decode().removeprefix("return " if isinstance(node, ast.Return) else "")
    return source[:start] + template.format(old).encode() + source[end:]


def extent_of(name, line):
    """The innermost function of the project that holds a line."""
    file = Path(name)
    if not file.is_relative_to(Path.cwd()):
        return None
    around = [it for it in ast.walk(ast.parse(file.read_bytes())) if isinstance(it, FUNCTIONS) and it.lineno <= line <= it.end_lineno]
    inner = max(around, key=lambda it: it.lineno, default=None)
    return {"file": file.relative_to(Path.cwd()).as_posix(), "from": inner.lineno if inner else line, "to": inner.end_lineno if inner else line}


def main(sources, seed, count):
    known = failing(sources)
    if known is None:
        sys.exit("The project's tests cannot be run.")
    edits = [
        (file, function.name, *edit)
        for file in sorted(Path(sources).rglob("*.py"))
        for function in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(function, FUNCTIONS) and not function.name.startswith("__")
        for edit in edits_in(function)
    ]
    random.Random(seed).shuffle(edits)
    kept = {True: [], False: []}
    for file, name, kind, node, template in edits:
        is_harmless, source = kind == "harmless", file.read_bytes()
        if len(kept[is_harmless]) == count:
            continue
        probed = template if is_harmless else f'(__import__("behaviour").reached() or ({template}))'
        try:
            file.write_bytes(edited(source, node, probed))
            failed = failing(sources, known)
        finally:
            file.write_bytes(source)
        places = sorted({tuple(call) for calls in (failed or {}).values() for call in calls})
        callers = [it for it in (extent_of(*place) for place in places) if it]
        if failed == {} if is_harmless else callers:
            edit = {"kind": kind, "name": name, "file": file.as_posix(), "line": node.lineno}
            kept[is_harmless].append(edit | {"text": edited(source, node, template).decode(), "callers": callers})
    json.dump(kept[False] + kept[True], sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
