"""Plants seeded faults in a pytest project, and records which tests each one fails and which pytest-testmon chooses.

Usage: python faults.py PROJECT SOURCES SEED COUNT > faults.jsonl
The project is edited in place, and put back after each fault. This file is also the plugin that records outcomes.
"""

import ast
import itertools
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
FLIPPED = {ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.Is: ast.IsNot, ast.IsNot: ast.Is, ast.In: ast.NotIn}
FLIPPED |= {ast.NotIn: ast.In, ast.Lt: ast.GtE, ast.GtE: ast.Lt, ast.Gt: ast.LtE, ast.LtE: ast.Gt}
# A fault that loops fails its test by this, and one that loops in hundreds of tests is passed over.
TEST_SECONDS, SUITE_SECONDS = 20, 240

outcomes = {"passed": set(), "failed": set(), "collected": set(), "broken": set()}


def pytest_runtest_logreport(report):
    if report.failed or (report.passed and report.when == "call"):
        outcomes[report.outcome].add(report.nodeid)


def pytest_collectreport(report):
    if report.failed:
        outcomes["broken"].add(report.nodeid)


def pytest_collection_finish(session):
    outcomes["collected"].update(item.nodeid for item in session.items)


def pytest_unconfigure():
    merged = {key: sorted({re.sub(r"\[.*", "", it, flags=re.S) for it in ids}) for key, ids in outcomes.items()}
    Path(os.environ["FAULTS_REPORT"]).write_text(json.dumps(merged))


def altered(node):
    """Other source for a literal."""
    value = node.value
    if isinstance(value, bool):
        return repr(not value)
    if isinstance(value, (int, str)):
        return repr(value + (1 if isinstance(value, int) else "~"))
    return "1" if value is None else None


def literals(node):
    return [(it, altered(it)) for it in ast.walk(node) if isinstance(it, ast.Constant) and altered(it)]


def in_functions(function):
    for node in (it for statement in function.body for it in ast.walk(statement)):
        if isinstance(node, ast.Compare) and type(node.ops[0]) in FLIPPED:
            flipped = ast.Compare(node.left, [FLIPPED[type(node.ops[0])](), *node.ops[1:]], node.comparators)
            yield "comparison", node, ast.unparse(flipped)
        elif isinstance(node, ast.If):
            yield "condition", node.test, f"not ({ast.unparse(node.test)})"
        elif isinstance(node, ast.Return) and node.value:
            yield "result", node.value, "None"
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            yield "dropped call", node, "pass"
        elif isinstance(node, ast.Assign):
            yield "assignment", node.value, "None"
    for default in filter(None, function.args.defaults + function.args.kw_defaults):
        for node, text in literals(default):
            yield "default argument", node, text
    for decorator in function.decorator_list:
        yield "decorator", decorator, "(lambda it: it)"


def candidates(tree, is_test):
    """The kind of fault, the node to replace, and its new source."""
    for node in ast.walk(tree):
        if isinstance(node, FUNCTIONS) and is_test:
            kind = "test" if node.name.startswith("test") else "fixture or helper"
            if kind == "test" or node in tree.body:
                yield from ((kind, at, text) for _, at, text in in_functions(node))
        elif isinstance(node, FUNCTIONS):
            yield from in_functions(node)
        if not isinstance(node, (ast.Module, ast.ClassDef)):
            continue
        in_class = isinstance(node, ast.ClassDef)
        for base in node.bases if in_class and not is_test else []:
            yield "base class", base, "object"
        for it in node.body:
            if isinstance(it, (ast.Assign, ast.AnnAssign)) and it.value:
                kind = "test data" if is_test else "class attribute" if in_class else "module constant"
                yield from ((kind, at, text) for at, text in literals(it.value) or [(it.value, "None")])
            elif is_test:
                continue
            elif isinstance(it, FUNCTIONS) and not it.decorator_list:
                yield "removed method" if in_class else "removed function", it, "pass"
                if in_class and node.bases:
                    name = random.choice(["__bool__", "__eq__", "__str__", "__call__"])
                    added = f"def {name}(self, *_):\n{' ' * it.col_offset}    raise ValueError\n\n{' ' * it.col_offset}"
                    yield "added special method", it, lambda old, added=added: added + old
            elif isinstance(it, (ast.Import, ast.ImportFrom)):
                yield "dropped import", it, "pass"


def replaced(source, node, text):
    starts = [0, *itertools.accumulate(map(len, source.splitlines(keepends=True)))]
    first, last = starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset
    new = text(source[first:last].decode()) if callable(text) else text
    return source[:first] + new.encode() + source[last:]


def write(file, content):
    file.write_bytes(content)
    # Compiled files go by size and whole seconds, which an edit can keep.
    for compiled in file.parent.glob(f"__pycache__/{file.stem}.*"):
        compiled.unlink()


def run_pytest(project, sources, *flags):
    """None when it hangs. With no report, nothing could be loaded."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        paths = os.pathsep.join([str(project / sources), str(Path(__file__).resolve().parent), os.environ.get("PYTHONPATH", "")])
        env = os.environ | {"FAULTS_REPORT": str(report), "PYTHONPATH": paths}
        command = [sys.executable, "-m", "pytest", "-p", "faults", "-q", "--tb=no"]
        command += ["--continue-on-collection-errors", f"--timeout={TEST_SECONDS}", *flags]
        try:
            subprocess.run(command, cwd=project, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=SUITE_SECONDS)
        except subprocess.TimeoutExpired:
            return None
        return json.loads(report.read_text()) if report.exists() else dict.fromkeys(outcomes, [])


def main(project, sources, seed, count):
    random.seed(seed)
    by_kind = {}
    for folder in (sources, "tests"):
        for file in sorted((project / folder).rglob("*.py")):
            for kind, node, text in candidates(ast.parse(file.read_bytes()), folder == "tests"):
                by_kind.setdefault(kind, []).append((file, node, text))
    for choices in by_kind.values():
        random.shuffle(choices)

    testmon, data = ["--testmon-forceselect"], project / ".testmondata"
    passing = set(run_pytest(project, sources, "--testmon-noselect")["passed"])
    recorded = {it: it.read_bytes() for it in project.glob(f"{data.name}*")}
    planted = harmless = 0
    for kind in itertools.cycle(sorted(by_kind)):
        if planted == count or not any(by_kind.values()):
            break
        if not by_kind[kind]:
            continue
        file, node, text = by_kind[kind].pop()
        source = file.read_bytes()
        faulty = replaced(source, node, text)
        try:
            write(file, faulty)
            result = run_pytest(project, sources)
            failing = sorted(passing - (set(result["passed"]) - set(result["failed"]))) if result else []
            if not failing:
                harmless += 1
                continue
            chosen = run_pytest(project, sources, *testmon, "--collect-only")
        finally:
            write(file, source)
            for it in project.glob(f"{data.name}*"):
                it.unlink()
            for it, content in recorded.items():
                it.write_bytes(content)
        # A file that cannot be loaded fails whatever was chosen in it.
        unloaded = set(passing) if not result["collected"] else {it for it in passing if it.split("::")[0] in chosen["broken"]}
        planted += 1
        fault = {"kind": kind, "file": file.relative_to(project).as_posix(), "line": node.lineno, "text": faulty.decode()}
        fault |= {"failing": failing, "testmon": sorted(passing & set(chosen["collected"]) | unloaded)}
        print(json.dumps(fault | {"passing": sorted(passing), "harmless": harmless}), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
