"""Prints the functions of the files that are named as arguments, with offsets in UTF-16 units, as JSON."""
import ast
import json
import sys


def definitions(file):
    with open(file, encoding="utf-8", newline="") as stream:
        text = stream.read()
    lines = text.split("\n")
    units = lambda part: len(part.encode("utf-16-le")) // 2
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + units(line) + 1)

    def offset(line, column):
        return starts[line - 1] + units(lines[line - 1].encode()[:column].decode())

    for parent in ast.walk(ast.parse(text)):
        for node in ast.iter_child_nodes(parent):
            if not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
                continue
            args = node.args
            if args.posonlyargs:
                continue
            name_end = offset(node.lineno, lines[node.lineno - 1].index("def ") + 4) + units(node.name)
            defaults = [None] * (len(args.args) - len(args.defaults)) + args.defaults
            parameters = [
                {
                    "name": arg.arg,
                    "start": offset(arg.lineno, arg.col_offset),
                    "end": offset((default or arg).end_lineno, (default or arg).end_col_offset),
                    "isRequired": default is None,
                    "isReceiver": arg.arg in ("self", "cls"),
                }
                for arg, default in zip(args.args, defaults)
            ]
            is_constructor = node.name == "__init__" and isinstance(parent, ast.ClassDef)
            yield {
                "file": file,
                "name": parent.name if is_constructor else node.name,
                "nameEnd": None if is_constructor else name_end,
                "start": offset((node.decorator_list or [node])[0].lineno, node.col_offset),
                "end": offset(node.end_lineno, node.end_col_offset),
                "open": name_end + 1,
                "parameters": parameters,
                "hasStar": bool(args.vararg or args.kwonlyargs),
            }


json.dump([it for file in sys.argv[1:] for it in definitions(file)], sys.stdout)
