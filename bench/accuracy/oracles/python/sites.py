"""Prints the definitions and the named call sites of the Python files below a folder, as JSON."""

import ast
import builtins
import json
import re
import sys
from pathlib import Path

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
KEYWORDS = re.compile(r"(async\s+)?(def|class)\s+")
RELAYING = re.compile(r"fixture|cache")
ACCESSOR = re.compile(r"(property|\.setter|\.getter)$")


def own_nodes(function):
    """The nodes of its body, without those of the functions inside it."""
    for child in ast.iter_child_nodes(function):
        yield child
        if not isinstance(child, (*FUNCTIONS, ast.Lambda)):
            yield from own_nodes(child)


class Source:
    def __init__(self, path):
        text = path.read_text(encoding="utf-8-sig")
        self.lines = text.split("\n")
        self.nodes = list(ast.walk(ast.parse(text)))

    def name_in(self, node):
        """The last name of `a`, `a.b` or `a[b]`, with its column in UTF-16 units."""
        if isinstance(node, ast.Subscript):
            return self.name_in(node.value)
        name = getattr(node, "id", None) or getattr(node, "attr", None)
        if not name:
            return None
        through = self.lines[node.end_lineno - 1].encode()[: node.end_col_offset].decode()
        column = len(through.removesuffix(name).encode("utf-16-le")) // 2 + 1
        return {"name": name, "line": node.end_lineno, "column": column}

    def definitions(self):
        for node in self.nodes:
            if not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
                continue
            keywords = KEYWORDS.match(self.lines[node.lineno - 1], node.col_offset)
            found = {"name": node.name, "line": node.lineno, "column": keywords and keywords.end() + 1}
            found["start"] = min(it.lineno for it in [node, *node.decorator_list])
            if isinstance(node, ast.ClassDef):
                found["bases"] = list(filter(None, map(self.name_in, node.bases)))
                found["methods"] = [[it.name, it.lineno] for it in own_nodes(node) if isinstance(it, FUNCTIONS)]
            else:
                yields = any(isinstance(it, (ast.Yield, ast.YieldFrom)) for it in own_nodes(node))
                is_relayed = any(RELAYING.search(ast.unparse(it)) for it in node.decorator_list)
                found["startedElsewhere"] = yields or is_relayed or isinstance(node, ast.AsyncFunctionDef)
                found["accessor"] = any(ACCESSOR.search(ast.unparse(it)) for it in node.decorator_list)
            yield found

    def sites(self, accessors):
        """`ends` are those of the call and of its callee, which is how bytecode tells sites apart."""
        callees = {node.func: node for node in self.nodes if isinstance(node, ast.Call)}
        decorators = {it for node in self.nodes for it in getattr(node, "decorator_list", [])}
        callees.update({it: it for it in decorators})
        for node in self.nodes:
            if not isinstance(node, (ast.Name, ast.Attribute)):
                continue
            if node in callees or getattr(node, "attr", None) in accessors:
                whole = callees.get(node, node)
                ends = [[it.end_lineno, it.end_col_offset] for it in (whole, node)]
                is_builtin = hasattr(builtins, getattr(node, "id", ""))
                yield {**self.name_in(node), "ends": ends, "isBuiltin": is_builtin, "called": whole in callees}


def main(root):
    sources = {}
    for path in sorted(root.rglob("*.py")):
        relative = path.relative_to(root)
        if any(part.startswith(".") or part == "site-packages" for part in relative.parts):
            continue
        try:
            sources[relative.as_posix()] = Source(path)
        except (SyntaxError, UnicodeDecodeError) as error:
            print(f"Not judged: {relative}: {error}", file=sys.stderr)
    definitions = {file: list(source.definitions()) for file, source in sources.items()}
    accessors = {it["name"] for found in definitions.values() for it in found if it.get("accessor")}
    files = {
        file: {"definitions": definitions[file], "sites": list(source.sites(accessors))}
        for file, source in sources.items()
    }
    json.dump(files, sys.stdout)


main(Path(sys.argv[1]))
