"""Writes changed copies of a project's functions: python3 plant.py PROJECT OUT SEED COUNT

It works on Python's own syntax tree, and shares nothing with the code that it measures.
Prints a JSON list of {change, file, original: {file, line}}.
"""
import ast
import copy
import json
import pathlib
import random
import sys

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.Global, ast.Nonlocal, ast.Import, ast.ImportFrom)


def nodes(tree, *types):
    return [node for node in ast.walk(tree) if isinstance(node, types)]


def names(tree, context):
    return {node.id for node in nodes(tree, ast.Name) if isinstance(node.ctx, context)}


def rename(function, _, everything=False):
    own = names(function, ast.Store) | {node.arg for node in nodes(function, ast.arg)}
    own |= {node.name for node in nodes(function, ast.ExceptHandler)}
    changed = lambda name: "q" + name[::-1] if name and name != "self" and (everything or name in own) else name
    for node in ast.walk(function):
        for field in {ast.Name: ["id"], ast.arg: ["arg"], ast.ExceptHandler: ["name"]}.get(type(node), []):
            setattr(node, field, changed(getattr(node, field)))
        if everything and isinstance(node, ast.Attribute):
            node.attr = "q" + node.attr
    return True


def change_constants(function, _):
    found = [node for node in nodes(function, ast.Constant) if type(node.value) in (int, float, str)]
    for node in found:
        node.value += "x" if isinstance(node.value, str) else 7
    return bool(found)


def swap(function, rng, dependent):
    def assigns_name(node):
        return isinstance(node, ast.Assign) and all(isinstance(it, ast.Name) for it in node.targets)

    def fits(a, b):
        if not (assigns_name(a) and assigns_name(b)):
            return False
        if dependent:
            return bool(names(a, ast.Store) & names(b, ast.Load))
        both = (ast.Store, ast.Load)
        if names(a, ast.Store) & names(b, both) or names(b, ast.Store) & names(a, both):
            return False
        # Two statements that call things may meet in anything that they share.
        calls = nodes(a, ast.Call) or nodes(b, ast.Call)
        pauses = any(nodes(it, ast.Await, ast.Yield, ast.YieldFrom) for it in (a, b))
        return not pauses and not (calls and names(a, both) & names(b, both))

    bodies = [node.body for node in ast.walk(function) if isinstance(getattr(node, "body", None), list)]
    pairs = [(body, at) for body in bodies for at in range(len(body) - 1) if fits(body[at], body[at + 1])]
    if pairs:
        body, at = rng.choice(pairs)
        body[at], body[at + 1] = body[at + 1], body[at]
    return bool(pairs)


def rewire(function, rng):
    own = sorted(names(function, ast.Store))
    reads = [node for node in nodes(function, ast.Name) if isinstance(node.ctx, ast.Load) and node.id in own]
    if len(own) < 2 or not reads:
        return False
    read = rng.choice(reads)
    read.id = rng.choice([name for name in own if name != read.id])
    return True


def add_statement(function, rng):
    function.body.insert(rng.randrange(len(function.body)), ast.parse("trace.note('here', clock())").body[0])
    return True


def drop_statement(function, rng):
    simple = [it for it in function.body if isinstance(it, (ast.Assign, ast.AugAssign, ast.Expr)) and nodes(it, ast.Name)]
    if simple and len(function.body) > 1:
        function.body.remove(rng.choice(simple))
        return True
    return False


reorder = lambda function, rng: swap(function, rng, False)
CHANGES = {
    "locals renamed": [rename],
    "every name changed": [lambda function, rng: rename(function, rng, True)],
    "constants changed": [change_constants],
    "independent statements swapped": [reorder],
    "renamed, constants changed and swapped": [reorder, rename, change_constants],
    "renamed, and a statement added": [add_statement, rename],
    "renamed, and a statement dropped": [drop_statement, rename],
    "dependent statements swapped": [lambda function, rng: swap(function, rng, True)],
    "one use given another variable": [rewire],
}


def functions_in(project):
    for path in sorted(project.rglob("*.py")):
        for function in nodes(ast.parse(path.read_bytes()), ast.FunctionDef):
            if len(nodes(function, ast.stmt)) > 6 and len(nodes(function, *SCOPES)) == 1:
                yield path.relative_to(project).as_posix(), function


def main(project, out, seed, count):
    rng = random.Random(seed)
    functions = list(functions_in(pathlib.Path(project)))
    rng.shuffle(functions)
    planted = []
    # The rarest changes choose first, and no function is copied twice.
    for change, steps in sorted(CHANGES.items(), key=lambda item: "swapped" not in item[0]):
        wanted = len(planted) + int(count)
        for entry in list(functions):
            file, function = entry[0], copy.deepcopy(entry[1])
            if len(planted) == wanted:
                break
            if all(step(function, rng) for step in steps):
                functions.remove(entry)
                function.name, function.decorator_list = "planted", []
                name = f"planted_{len(planted)}.py"
                (pathlib.Path(out) / name).write_text(ast.unparse(ast.fix_missing_locations(function)) + "\n")
                planted.append({"change": change, "file": name, "original": {"file": file, "line": entry[1].lineno}})
    print(json.dumps(planted))


main(*sys.argv[1:])
