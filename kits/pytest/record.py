"""Runs pytest with a coverage context for each test, and writes one section of a capture."""

import datetime
import importlib.util
import json
import os
import re
import shlex
import shutil
import subprocess
import sys

KIT = os.path.dirname(os.path.abspath(__file__))


def fail(message):
    print("callscope: " + message, file=sys.stderr)
    sys.exit(2)


def check_installed():
    if sys.version_info < (3, 8):
        fail("This needs Python 3.8 or later. Set PYTHON to the interpreter that runs the tests.")
    install = "Run `%s -m pip install %%s`, or set PYTHON to the interpreter that runs the tests."
    install %= shlex.quote(sys.executable).replace("%", "%%")
    missing = [name for name in ("pytest", "coverage") if not importlib.util.find_spec(name)]
    if missing:
        fail("Not installed: %s. " % " and ".join(missing) + install % " ".join(missing))
    import coverage

    if coverage.version_info < (7,):
        fail("This needs coverage.py 7 or later. " + install % "--upgrade coverage")


def concurrency():
    """Under gevent and its like, coverage.py has to be told. The project's configuration says so."""
    import coverage

    try:
        configured = coverage.Coverage(data_file=None).get_option("run:concurrency") or []
    except coverage.CoverageException:
        configured = []
    return sorted({"thread", *configured} - {"multiprocessing"})


def patterns(paths):
    """For coverage.py, whose patterns have no escapes: `?` stands for each special character."""
    return [re.sub(r"[\[\]*?]", "?", path) + ("" if path.endswith(".py") else "/*") for path in paths]


def run(sources, work):
    probe = shutil.copytree(os.path.join(KIT, "probe"), os.path.join(work, "probe"))
    for name in ("data", "cases"):
        os.mkdir(os.path.join(work, name))
    foreign = [folder for folder in sources.foreign if not any(it.startswith(folder) for it in sources.installed)]
    settings = {
        "include": patterns([sources.root, *sources.installed]),
        "omit": patterns([probe, *(folder for folder in foreign if not folder.endswith("__pycache__"))]),
        "concurrency": concurrency(),
    }
    with open(os.path.join(work, "settings.json"), "w", encoding="utf-8") as file:
        json.dump(settings, file)
    environment = dict(
        os.environ,
        PYTHONPATH=os.pathsep.join(filter(None, [probe, os.environ.get("PYTHONPATH")])),
        PYTHONDONTWRITEBYTECODE="1",
        # The default from Python 3.14 on has no contexts.
        COVERAGE_CORE="ctrace" if importlib.util.find_spec("coverage.tracer") else "pytrace",
    )
    had_cache = os.path.exists(".pytest_cache")
    command = [sys.executable, "-m", "pytest", "-p", "callscope_plugin", "--continue-on-collection-errors"]
    try:
        return subprocess.call(command + sys.argv[1:], env=environment)
    finally:
        if not had_cache:
            shutil.rmtree(".pytest_cache", ignore_errors=True)


def main():
    check_installed()
    from section import Section
    from sources import Sources

    sys.path.remove(KIT)
    root, work = os.path.realpath(os.environ.pop("CALLSCOPE_ROOT")), os.environ.pop("CALLSCOPE_WORK")
    sources = Sources(root, os.path.realpath(os.getcwd()))
    folder = sources.relative(os.path.realpath(os.getcwd()))
    header = {
        "type": "capture",
        "format": "callscope-capture-v1",
        "runner": "pytest",
        "root": root,
        "folder": "" if folder == "." else folder,
        "startedAt": datetime.datetime.now(datetime.timezone.utc).isoformat(timespec="milliseconds"),
        "arguments": sys.argv[1:] if os.environ.pop("CALLSCOPE_NARROWED") == "yes" else [],
    }
    status = run(sources, work)
    records = [header, *Section(sources, work).records(), {"type": "end", "exitCode": status}]
    with open(os.path.join(work, "section"), "w", encoding="utf-8") as file:
        for record in records:
            file.write(json.dumps(record, separators=(",", ":")) + "\n")
            if record["type"] == "note":
                print("callscope: " + record["message"], file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
