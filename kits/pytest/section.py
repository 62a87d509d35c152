"""Turns the run's coverage data and its log of cases into the records of a capture."""

import collections
import contextlib
import glob
import json
import os
import sqlite3

from functions import Functions
from sources import is_below, read

ARCS = """select file.path, context.context, group_concat(fromno || ' ' || tono)
  from arc join file on file.id = file_id join context on context.id = context_id group by file_id, context_id"""


def _some(names):
    names = sorted(names)
    return ", ".join(names[:3]) + (" and %d more" % (len(names) - 3) if len(names) > 3 else "")


class Section:
    def __init__(self, sources, work):
        self._sources = sources
        self._work = glob.escape(work)
        self._parsed = {}
        self._copies = {}
        self._ids = {}
        self._functions = []
        self._ran = collections.defaultdict(set)
        self._used = set()
        self._importing = set()
        self._files = set(sources.own)
        self._troubles = collections.defaultdict(set)

    def _functions_in(self, path):
        if path not in self._parsed:
            try:
                self._parsed[path] = Functions(read(path))
            except (OSError, SyntaxError, ValueError, RecursionError):
                self._parsed[path] = None
        return self._parsed[path]

    def _original_of(self, ran):
        """None for a file that is not the project's, and for a copy whose lines would mislead."""
        if ran not in self._copies:
            path = self._sources.source_of(ran)
            with contextlib.suppress(OSError):
                if path and path != ran and read(path) != read(ran):
                    self._troubles["other-copy"].add(path)
                    path = None
            self._copies[ran] = path
        return self._copies[ran]

    def _credit(self, ran, context, arcs):
        path = self._original_of(ran)
        functions = path and self._functions_in(path)
        if not functions:
            return
        self._files.add(path)
        arcs = [tuple(map(int, arc.split())) for arc in arcs.split(",")]
        # A module is imported once for all test files, so what that runs is not the first importer's alone.
        if context != "file:" + path and any(start == -1 for start, _ in arcs):
            self._importing.add(context)
        entered = functions.entered(arcs, context.startswith(("test:", "fixture:")))
        for node in sorted(entered, key=lambda node: (node.lineno, node.col_offset)):
            if node not in self._ids:
                self._ids[node] = len(self._ids)
                record = {"type": "function", "id": self._ids[node], "path": self._sources.relative(path)}
                self._functions.append(dict(record, **functions.place_of(node)))
            self._ran[context].add(self._ids[node])

    def _read_coverage(self):
        for database in sorted(glob.glob(os.path.join(self._work, "data", "*"))):
            try:
                with contextlib.closing(sqlite3.connect(database)) as connection:
                    for row in connection.execute(ARCS):
                        self._credit(*row)
            except sqlite3.Error:
                self._troubles["lost-process"].add(database)

    def _cases(self):
        by_test = collections.defaultdict(list)
        for log in glob.glob(os.path.join(self._work, "cases", "*")):
            for case in map(json.loads, read(log).splitlines()):
                if "uncollected" in case:
                    self._troubles["not-loaded"].add(case["uncollected"])
                elif is_below(self._sources.root, case["path"]):
                    by_test[case["path"], case["name"]].append(case)
        return sorted(by_test.items())

    def _row(self, path, name, cases):
        relative = self._sources.relative
        row = {"type": "test", "id": "%s::%s" % (relative(path), name), "path": relative(path)}
        declared, line = cases[0]["declared"] or (None, 0)
        if declared in self._sources.files and self._functions_in(declared):
            line = self._functions_in(declared).header_lines.get(line, line)
            row.update({"line": line} if declared == path else {"declaredAt": {"path": relative(declared), "line": line}})
        if any(case.get("blind") for case in cases):
            self._troubles["tracer-replaced"].add(row["id"])
        outcomes = {outcome for case in cases for outcome in case["outcomes"]}
        contexts = {context for case in cases for context in case["contexts"]}
        self._used |= contexts
        self._files.add(path)
        return dict(
            row,
            outcome=next((each for each in ("failed", "passed") if each in outcomes), "skipped"),
            cases=len(cases),
            seconds=round(sum(case["seconds"] for case in cases), 4),
            functions=sorted(set().union(*(self._ran.get(context, ()) for context in contexts))),
        )

    def _outside(self):
        by_file = collections.defaultdict(set)
        for context, functions in self._ran.items():
            if context not in self._used:
                path = context[len("file:") :] if context.startswith("file:") else ""
                is_own = path in self._files and context not in self._importing
                for each in functions:
                    is_inside = path and self._functions[each]["path"] == self._sources.relative(path)
                    by_file[path if is_own or is_inside else ""].add(each)
        for path, functions in sorted(by_file.items()):
            place = {"path": self._sources.relative(path)} if path else {}
            yield dict({"type": "outside"}, **place, functions=sorted(functions))

    def _notes(self):
        for code, names in sorted(self._troubles.items()):
            if code == "other-copy":
                message = (
                    "The tests imported an installed copy that differs from %s, so these were not measured. "
                    "Install the project with `pip install -e .`, and capture again."
                ) % _some(map(self._sources.relative, names))
            elif code == "not-loaded":
                message = "pytest could not collect %s, so the tests there are missing." % _some(names)
            elif code == "tracer-replaced":
                message = "Part of what %s ran is missing: it replaced Python's trace function." % _some(names)
            else:
                message = "Processes that were ended while they wrote their coverage: %d." % len(names)
            yield {"type": "note", "code": code, "message": message}

    def records(self):
        self._read_coverage()
        rows = [self._row(path, name, cases) for (path, name), cases in self._cases()]
        for path in sorted(self._files):
            record = {"type": "file", "path": self._sources.relative(path), "hash": self._sources.hash_of(path)}
            is_unseen = path in self._troubles.get("other-copy", ()) or not path.endswith(".py")
            yield dict(record, measured=False) if is_unseen else record
        yield from self._functions
        yield from rows
        yield from self._outside()
        yield from self._notes()
