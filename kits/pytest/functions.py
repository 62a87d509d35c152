"""Which functions of a file were entered, going by the arcs that coverage.py recorded."""

import ast
import warnings

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
OWN_CODE = (ast.Lambda, ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp)


def first_line(node):
    """The line that names its code object, which an arc into it starts from."""
    return min([node.lineno] + [each.lineno for each in getattr(node, "decorator_list", [])])


def _does_nothing(statement):
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, (ast.Global, ast.Nonlocal))


def _header_runs_code(node):
    """Whether defining it enters other code that starts on its first line."""
    header = [node.args] + node.decorator_list + ([node.returns] if node.returns else [])
    inner = [each for part in header for each in ast.walk(part) if isinstance(each, OWN_CODE)]
    return bool(getattr(node, "type_params", None)) or any(it.lineno == first_line(node) for it in inner)


class Functions:
    """Raises SyntaxError or ValueError for source that cannot be read."""

    def __init__(self, source):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self._module = ast.parse(source)
        self._lines = source.splitlines()
        self._by_line = {}
        # Those with no line to themselves, by their first line.
        self._by_entry = {}
        self.header_lines = {}
        pending = [(self._module, False)]
        while pending:
            node, is_inside = pending.pop()
            if isinstance(node, FUNCTIONS):
                self._add(node)
            elif isinstance(node, ast.Lambda) and not is_inside:
                self._by_entry.setdefault(node.lineno, node)
            elif isinstance(node, ast.Call):
                # One that is handed to a framework may be a symbol of its own, such as a route.
                for each in node.args + [keyword.value for keyword in node.keywords]:
                    if isinstance(each, ast.Lambda) and is_inside and each.lineno not in self.header_lines:
                        self._by_entry.setdefault(each.lineno, each)
            is_inside = is_inside or isinstance(node, FUNCTIONS + (ast.Lambda,))
            pending.extend((child, is_inside) for child in ast.iter_child_nodes(node))

    def _add(self, node):
        self.header_lines[first_line(node)] = node.lineno
        start = node.body[0]
        shares_header = bool(self._lines[start.lineno - 1][: start.col_offset].strip())
        has_lines = not shares_header and not all(map(_does_nothing, node.body))
        for line in range(first_line(start), node.end_lineno + 1):
            self._by_line[line] = node if has_lines else None
        if not has_lines:
            self._by_entry[first_line(node)] = node

    def entered(self, arcs, in_test):
        found = {self._by_line.get(to) for _, to in arcs}
        for start, _ in arcs:
            node = self._by_entry.get(-start)
            if node and self._is_call(node, arcs, in_test):
                found.add(node)
        return found - {None}

    def _is_call(self, node, arcs, in_test):
        """Where defining it leaves the arcs of a call, it counts only in the contexts that did not define it."""
        if first_line(node) == 1:
            # The module starts there too, but goes on to its next statement.
            if len(self._module.body) == 1:
                return in_test
            return any(to == -1 and start <= node.end_lineno for start, to in arcs)
        if isinstance(node, ast.Lambda) or not _header_runs_code(node):
            return True
        own = {-first_line(node), *range(first_line(node), node.end_lineno + 1)}
        return not any(start not in own and to == first_line(node) for start, to in arcs)

    def place_of(self, node):
        before = self._lines[node.lineno - 1][: node.col_offset].decode("utf-8", "replace")
        place = {"line": node.lineno, "column": len(before.encode("utf-16-le")) // 2 + 1, "endLine": node.end_lineno}
        return place if isinstance(node, ast.Lambda) else dict(place, name=node.name)
