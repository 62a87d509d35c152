"""Prints the definitions of the Python files below the current folder, and the places for new ones below SOURCE.

Usage: python_outline.py SOURCE
"""

import ast
import json
import sys
from pathlib import Path

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)

trees = {
    path: ast.parse(path.read_bytes(), str(path))
    for path in sorted(Path().rglob("*.py"))
    if not any(part.startswith(".") or part == "site-packages" for part in path.parts)
}
sources = {path: tree for path, tree in trees.items() if path.is_relative_to(sys.argv[1])}


def last_name(node):
    return ast.unparse(node.value if isinstance(node, ast.Subscript) else node).split(".")[-1]


def published_classes():
    """What a package's `__init__.py` defines or exports again, and the bases of those."""
    names = set()
    for node in (node for path, tree in sources.items() if path.name == "__init__.py" for node in tree.body):
        if isinstance(node, ast.ImportFrom):
            names.update(it.name for it in node.names if it.asname == it.name)
        elif isinstance(node, ast.ClassDef):
            names.add(node.name)
    classes = [node for tree in sources.values() for node in tree.body if isinstance(node, ast.ClassDef)]
    while more := {last_name(base) for it in classes if it.name in names for base in it.bases} - names:
        names |= more
    return names


def slots_in(path, tree, published):
    def ends(body, kinds):
        return [it for it in body if isinstance(it, kinds) and "overload" not in map(last_name, it.decorator_list)]

    for node in ends(tree.body, DEFINITIONS):
        yield {"file": path.as_posix(), "after": node.end_lineno, "isApi": path.name == "__init__.py"}
        for method in ends(node.body, FUNCTIONS) if isinstance(node, ast.ClassDef) else []:
            yield {
                "file": path.as_posix(),
                "after": method.end_lineno,
                "owner": node.name,
                "indent": " " * method.col_offset,
                "isApi": node.name in published,
            }


published = published_classes()
json.dump(
    {
        "definitions": [
            {
                "file": path.as_posix(),
                "name": node.name,
                "start": min(it.lineno for it in [node, *node.decorator_list]),
                "end": node.end_lineno,
                "isClass": isinstance(node, ast.ClassDef),
            }
            for path, tree in trees.items()
            for node in ast.walk(tree)
            if isinstance(node, DEFINITIONS)
        ],
        "slots": [slot for path, tree in sources.items() for slot in slots_in(path, tree, published)],
    },
    sys.stdout,
)
