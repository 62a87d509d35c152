"""Gives each test, shared fixture and collected file a coverage context, and logs the cases that ran."""

import inspect
import json
import os
import sys

import callscope_probe as probe
import pytest

# Kept from the tests, which may replace them.
_dumps, _write, _tracer = json.dumps, os.write, sys.gettrace
_log = os.open(
    os.path.join(probe.WORK, "cases", "%d.jsonl" % os.getpid()), os.O_WRONLY | os.O_CREAT | os.O_APPEND
)
_case = None
_alive = {}


def _path_of(node):
    return os.path.realpath(str(getattr(node, "path", None) or node.fspath))


def _name_of(item):
    """Its node id after the file, without parameters."""
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return "::".join(classes + [getattr(item, "originalname", None) or item.name])


def _declaration_of(item):
    try:
        code = inspect.unwrap(item.function).__code__
    except (AttributeError, ValueError):
        return None
    return [os.path.realpath(code.co_filename), code.co_firstlineno]


def _fixtures_of(item):
    """The contexts of the shared fixtures that it uses, whichever test set them up."""
    declared = getattr(getattr(item, "_fixtureinfo", None), "name2fixturedefs", {})
    used = [each for overrides in declared.values() for each in overrides]
    used += getattr(getattr(item, "_request", None), "_fixture_defs", {}).values()
    return [_alive[each] for each in used if each in _alive]


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_make_collect_report(collector):
    is_in_file = any(isinstance(node, pytest.File) for node in collector.listchain())
    before = probe.switch("file:" + _path_of(collector) if is_in_file else "")
    yield
    probe.switch(before)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    if request.scope == "function":
        yield
        return
    context = "fixture:%d:%d:%d" % (os.getpid(), id(fixturedef), getattr(request, "param_index", 0))
    _alive[fixturedef] = context
    interrupted = []
    # Finalizers run last to first, so these two enclose the fixture's own tear-down.
    fixturedef.addfinalizer(lambda: interrupted and probe.switch(interrupted.pop()))
    before = probe.switch(context)
    yield
    probe.switch(before)
    fixturedef.addfinalizer(lambda: interrupted.append(probe.switch(context)))


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_protocol(item):
    global _case
    path, name = _path_of(item), _name_of(item)
    context = "test:%s::%s" % (path, name)
    _case = {"path": path, "name": name, "declared": _declaration_of(item), "contexts": [context]}
    _case.update(outcomes=[], seconds=0)
    tracer = _tracer()
    probe.switch(context)
    yield
    if _tracer() is not tracer:
        _case["blind"] = True
        sys.settrace(tracer)
    probe.switch("")
    _write(_log, (_dumps(_case) + "\n").encode())
    _case = None


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item):
    if _case:
        _case["contexts"] += _fixtures_of(item)


def pytest_runtest_logreport(report):
    if not _case:
        return
    _case["seconds"] += report.duration
    if report.failed:
        _case["outcomes"].append("failed")
    elif report.when == "call" and (report.passed or hasattr(report, "wasxfail")):
        _case["outcomes"].append("passed")


def pytest_collectreport(report):
    if report.failed:
        _write(_log, (_dumps({"uncollected": report.nodeid}) + "\n").encode())


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config):
    # pytest-cov would put its own tracer in the place of this one.
    if hasattr(early_config.known_args_namespace, "no_cov"):
        early_config.known_args_namespace.cov_source = []
    yield
