"""The project's Python files, and the installed copies that its tests may import in their place."""

import base64
import hashlib
import importlib.machinery
import os
import time

FOREIGN_NAMES = {"node_modules", "site-packages", "__pycache__"}
FOREIGN_MARKERS = {"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"}


def read(path):
    with open(path, "rb") as file:
        return file.read()


def is_below(folder, path):
    return path.startswith(os.path.join(folder, ""))


class Sources:
    def __init__(self, root, folder):
        self.root = root
        self._since = time.time()
        self.files = set()
        self.foreign = []
        for here, folders, names in os.walk(root):
            if here != root and (os.path.basename(here) in FOREIGN_NAMES or FOREIGN_MARKERS & {*names, *folders}):
                self.foreign.append(here)
                folders.clear()
                continue
            folders[:] = [name for name in folders if name not in (".git", ".callscope")]
            self.files.update(os.path.join(here, name) for name in names if name.endswith(".py"))
        self.own = {path for path in self.files if is_below(folder, path)}
        self.installed = dict(self._installed_copies())

    def _installed_copies(self):
        """Pairs of a package or module as it is installed, and its source."""
        for path in sorted(self.own):
            folder, name = os.path.split(path)
            source = folder if name == "__init__.py" else path
            above, name = os.path.split(source)
            is_package = source == folder
            if os.path.join(above, "__init__.py") in self.files:
                continue
            if not is_package and os.path.basename(above) != "src" and above != os.getcwd():
                continue
            spec = importlib.machinery.PathFinder.find_spec(name if is_package else name[:-3])
            if spec and spec.origin and spec.origin.endswith(".py"):
                found = os.path.realpath(spec.origin)
                if found not in self.files:
                    yield (os.path.dirname(found) if is_package else found), source

    def source_of(self, path):
        """The project's file that `path` is, or stands for."""
        if path in self.files:
            return path
        for installed, source in self.installed.items():
            if path == installed or is_below(installed, path):
                original = source + path[len(installed) :]
                return original if original in self.files else None
        return None

    def relative(self, path):
        return os.path.relpath(path, self.root).replace(os.sep, "/")

    def hash_of(self, path):
        try:
            if self._since < os.stat(path).st_mtime <= time.time():
                return ""
            return base64.urlsafe_b64encode(hashlib.sha1(read(path)).digest()).decode().rstrip("=")
        except OSError:
            return ""
