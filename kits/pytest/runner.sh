# PYTHON names the interpreter. Without it: the active environment, the project's own, or the one on PATH.
find_python() {
  for candidate in "${VIRTUAL_ENV:-.venv}" .venv venv "$root/.venv" "$root/venv"; do
    for program in "$candidate/bin/python" "$candidate/Scripts/python.exe"; do
      [ -x "$program" ] && printf '%s\n' "$program" && return
    done
  done
  command -v python3 || command -v python
}

record() {
  python=${PYTHON:-$(find_python)}
  command -v "$python" >/dev/null || fail 'Python was not found. Install it, or set PYTHON to the interpreter that runs the tests.'
  "$python" -B "$kit/record.py" "$@"
}
