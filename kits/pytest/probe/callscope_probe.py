"""One process's coverage.py, and the context that it and its children record under."""

import atexit
import json
import os

import coverage

HERE = os.path.dirname(os.path.abspath(__file__))
WORK = os.path.dirname(HERE)
CONTEXT = "CALLSCOPE_CONTEXT"

_coverage = None
_context = ""


def _begin():
    global _coverage
    with open(os.path.join(WORK, "settings.json"), encoding="utf-8") as file:
        settings = json.load(file)
    # Arcs tell a call of a one-line function from its definition.
    _coverage = coverage.Coverage(
        data_file=os.path.join(WORK, "data", "coverage"),
        data_suffix=True,
        config_file=False,
        branch=True,
        include=settings["include"],
        omit=settings["omit"],
        concurrency=settings["concurrency"],
    )
    _coverage.set_option("run:disable_warnings", ["no-data-collected", "trace-changed", "no-ctracer"])
    _coverage.start()
    _coverage.switch_context(_context)


def _finish():
    # A child may outlive the run, and must not bring its folder back.
    if os.path.isdir(WORK):
        _coverage.stop()
        _coverage.save()


def _begin_again():
    _coverage.stop()
    _begin()


def start():
    global _context
    _context = os.environ.get(CONTEXT, "")
    _begin()
    atexit.register(_finish)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_begin_again)
    exit_at_once = os._exit

    # How forked children end, those of multiprocessing among them.
    def save_and_exit(status):
        try:
            _finish()
        finally:
            exit_at_once(status)

    os._exit = save_and_exit


def switch(context):
    """Returns the context before."""
    global _context
    before, _context = _context, context
    os.environ[CONTEXT] = context
    if context != before:
        _coverage.switch_context(context)
    return before
