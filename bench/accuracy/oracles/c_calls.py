"""Prints the calls of a compilation database as libclang resolves them. Usage: c_calls.py ROOT COMMANDS

A call stands where its callee's name is spelled, which may be in a macro's body or argument. The use of a
function-like macro is a call of that macro. Left out: operators, conversions and other calls that have no name,
calls of values, calls that depend on a template's parameters, and functions with several bodies in other files.
"""

import ctypes
import functools
import json
import os
import re
import shlex
import sys
from collections import defaultdict

from clang import cindex
from clang.cindex import Cursor, CursorKind as Kind

FUNCTIONS = {Kind.FUNCTION_DECL, Kind.CXX_METHOD, Kind.CONSTRUCTOR, Kind.FUNCTION_TEMPLATE}
NAMES = {Kind.DECL_REF_EXPR, Kind.MEMBER_REF_EXPR}
WRAPPERS = {Kind.UNEXPOSED_EXPR, Kind.PAREN_EXPR}
TYPE_NAMES = {Kind.TYPE_REF, Kind.TEMPLATE_REF}
CALLED = re.compile(rb"(\w+)[\s\\]*(?:<[^;(){}]*>\s*)?\)?\s*\(")
CONSTRUCTED = re.compile(rb"(\w+)\s*(?:<[^;(){}]*>\s*)?(?:\w+\s*[;({]|[({])")

root = os.path.realpath(sys.argv[1])
library = cindex.conf.lib
calls = defaultdict(set)
bodies = defaultdict(set)
declarations = defaultdict(set)
overriders = defaultdict(set)
compiled = set()


@functools.cache
def relative(name):
    path = os.path.realpath(name)
    return os.path.relpath(path, root).replace(os.sep, "/") if path.startswith(root + os.sep) else None


@functools.cache
def text_of(file):
    with open(os.path.join(root, file), "rb") as source:
        return source.read()


def place_of(cursor, how="Spelling"):
    """The file, line, column and offset; None outside the workspace."""
    file, line, column, offset = cindex.c_object_p(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint()
    getattr(library, f"clang_get{how}Location")(cursor.location, *map(ctypes.byref, (file, line, column, offset)))
    name = relative(cindex.File(file).name) if file else None
    return name and (name, line.value, column.value, offset.value)


def pattern_of(cursor):
    """The template, or the member of one, that a declaration was instantiated from."""
    while (pattern := library.clang_getSpecializedCursorTemplate(cursor)) is not None:
        if pattern.location != cursor.location and not is_written_at(pattern, cursor):
            break
        cursor = pattern
    return cursor


def is_written_at(pattern, instance):
    """An explicit specialization has a place of its own."""
    places = [pattern.canonical, pattern.get_definition()]
    return any(it is not None and it.location == instance.location for it in places)


def target_of(cursor):
    """Its identity, and its place if this translation unit has the body."""
    cursor = pattern_of(cursor)
    body = cursor.get_definition()
    written = place_of(cursor, "File")
    # The compiler declares its own functions where they are first used.
    if written and not cursor.spelling.startswith(("__builtin_", "__atomic_", "__sync_")):
        declarations[cursor.get_usr()].add(written[:2])
    place = body is not None and place_of(body, "File")
    return cursor.get_usr(), place[:2] if place else None


def add(cursor, shape, targets, virtual=False):
    place = place_of(cursor)
    found = place and shape.match(text_of(place[0]), place[3])
    if found:
        calls[(*place[:3], found[1].decode())].update((*it, virtual) for it in targets)


def add_call(call):
    callee = call.referenced
    if callee is None or callee.kind not in FUNCTIONS:
        return
    name = next(call.get_children(), None)
    while name is not None and name.kind in WRAPPERS:
        name = next(name.get_children(), None)
    if name is not None and name.kind in NAMES and name.spelling == callee.spelling:
        virtual = bool(library.clang_Cursor_isDynamicCall(call))
        add(name, CALLED, [target_of(callee)], virtual)


def add_construction(written, call):
    constructor = call.referenced
    if constructor is None or constructor.kind != Kind.CONSTRUCTOR:
        return
    name = next((it for it in reversed(written) if names(it, call)), None)
    if name is None:
        return
    owner = constructor.semantic_parent
    targets = [target_of(owner)]
    # One that the compiler wrote has the place of its class.
    if constructor.location != owner.location:
        targets.append(target_of(constructor))
    add(name, CONSTRUCTED, targets)


def add_constructions(children):
    """A construction follows the name of its type or field: in a declaration, a `new` or an initializer list."""
    written = []
    for child in children:
        if child.kind in TYPE_NAMES or child.kind == Kind.MEMBER_REF:
            written.append(child)
        elif child.kind.is_expression():
            while child is not None and child.kind == Kind.UNEXPOSED_EXPR:
                child = next(child.get_children(), None)
            if child is not None and child.kind == Kind.CALL_EXPR:
                add_construction(written, child)
            written = []


def names(name, call):
    """Whether the name stands for the type that the call constructs."""
    made = call.type.get_canonical().get_declaration()
    if name.kind == Kind.TEMPLATE_REF:
        return name.spelling == made.spelling
    return name.referenced.type.get_canonical().get_declaration() == made


def add_macro(use):
    macro = use.referenced
    if macro is None or not library.clang_Cursor_isMacroFunctionLike(macro):
        return
    place = place_of(macro)
    add(use, CALLED, [(None, place[:2])] if place else [])


def add_overrides(method):
    found, count = ctypes.POINTER(Cursor)(), ctypes.c_uint()
    library.clang_getOverriddenCursors(method, ctypes.byref(found), ctypes.byref(count))
    for base in found[: count.value]:
        base._tu = method._tu
        overriders[pattern_of(base).get_usr()].add(method.get_usr())
    library.clang_disposeOverriddenCursors(found)


def visit(cursor, seen):
    pending = [cursor]
    while pending:
        cursor = pending.pop()
        kind = cursor.kind
        if kind in FUNCTIONS:
            place = place_of(cursor, "File")
            if place and cursor.is_definition():
                bodies[cursor.get_usr()].add(place[:2])
            if kind == Kind.CXX_METHOD:
                add_overrides(cursor)
            # A header's functions are the same in every translation unit.
            key = (place, cursor.get_usr(), cursor.is_definition())
            if key in seen:
                continue
            seen.add(key)
        children = list(cursor.get_children())
        if kind == Kind.CALL_EXPR:
            add_call(cursor)
            add_construction([it for it in children if it.kind in TYPE_NAMES], cursor)
        elif kind in (Kind.VAR_DECL, Kind.CXX_NEW_EXPR, Kind.CONSTRUCTOR, Kind.CXX_FUNCTIONAL_CAST_EXPR):
            add_constructions(children)
        elif kind == Kind.MACRO_INSTANTIATION:
            add_macro(cursor)
        pending.extend(children)


def arguments_of(command):
    words = command.get("arguments") or shlex.split(command["command"])
    kept = [it for at, it in enumerate(words) if at and "-o" not in (it, words[at - 1]) and it != "-c"]
    return [*kept, "-w", "-Wno-error"]


def read(command, index, seen):
    os.chdir(command["directory"])
    relative.cache_clear()
    options = cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
    unit = index.parse(None, arguments_of(command), options=options)
    error = next((it for it in unit.diagnostics if it.severity >= it.Error), None)
    if error:
        print(f"Left out {command['file']}: {error.spelling}", file=sys.stderr)
        return
    compiled.update(relative(it) for it in [unit.spelling, *(it.include.name for it in unit.get_includes())])
    for cursor in unit.cursor.get_children():
        file = cursor.location.file
        if file and relative(file.name):
            visit(cursor, seen)


def places_of(identity, body):
    """None when it cannot be told which program's body is meant."""
    if body:
        return {body}
    found = bodies.get(identity)
    return declarations.get(identity, set()) if not found else found if len(found) == 1 else None


def below(identity):
    return {identity}.union(*(below(it) for it in overriders.get(identity, ())))


def described(site, targets):
    declared = [places_of(identity, body) for identity, body, _ in targets]
    if None in declared:
        return None
    listed = lambda places: [{"file": file, "line": line} for file, line in sorted(set().union(*places))]
    call = dict(zip(("file", "line", "column", "name"), site), targets=listed(declared))
    virtual = [identity for identity, _, dispatches in targets if dispatches]
    if virtual:
        call["mayRun"] = listed(bodies.get(it, ()) for identity in virtual for it in below(identity))
    return call


def main():
    for name in ("clang_Cursor_isDynamicCall", "clang_Cursor_isMacroFunctionLike"):
        getattr(library, name).argtypes = [Cursor]
    library.clang_getClangVersion.restype = cindex._CXString
    with open(sys.argv[2], encoding="utf8") as database:
        commands = {(it["directory"], it["file"]): it for it in json.load(database)}
    index, seen, done = cindex.Index.create(), set(), set()
    for (directory, file), command in commands.items():
        path = os.path.join(directory, file)
        if relative(path) and path not in done:
            done.add(path)
            read(command, index, seen)
    found = [described(site, targets) for site, targets in sorted(calls.items())]
    judge = "lib" + re.search(r"clang version \S+", cindex._CXString.from_result(library.clang_getClangVersion()))[0]
    json.dump({"judge": judge, "files": sorted(filter(None, compiled)), "calls": [it for it in found if it]}, sys.stdout)


main()
