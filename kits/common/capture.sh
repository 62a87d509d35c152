#!/bin/sh
# Runs this project's tests, and records which test executes which function.
#
#   sh capture.sh [the runner's own arguments]
#
# CALLSCOPE_OUTPUT  the file to write
# CALLSCOPE_FOLDER  the one folder to run in, from the root, in place of those in project.sh
#
# Exits with 0 when the tests passed, 1 when they did not and there is a capture, and 2 when there is none.
set -u
CDPATH=

fail() {
  printf 'callscope: %s\n' "$1" >&2
  exit 2
}

kit=$(cd -- "$(dirname -- "$0")" && pwd -P) || exit 2
. "$kit/project.sh"
. "$kit/runner.sh"
root=$(cd -- "$kit" && cd -- "$root" && pwd -P) || fail "The project's root has moved. Run \`callscope coverage capture\` again."
output=${CALLSCOPE_OUTPUT:-${kit%/*/*}/coverage/$runner.jsonl}

work=$(mktemp -d "${TMPDIR:-/tmp}/callscope-capture.XXXXXX") || fail 'There is no room for temporary files.'
trap 'rm -rf -- "$work"' EXIT
trap 'exit 130' INT TERM HUP
work=$(cd -- "$work" && pwd -P)
status=0
: >"$work/sections"

# Arguments may choose tests, and the capture then says so. These only change how the tests run, or what is printed.
narrowed=no
previous=
for argument; do
  case $argument in
    -q | -qq | -v | -vv | -s | -n | -n[0-9]* | -nauto | -j | -j[0-9]* | -race | -timeout=* | --quiet | --verbose | --silent | --tb=*) ;;
    --color* | --no-color | --reporter | --reporter=* | --timeout | --timeout=* | --testTimeout=* | --maxWorkers=* | --runInBand) ;;
    --parallel | --offline | --locked | --release | --all-features | --workspace | --nocapture | --) ;;
    *) case $previous in -n | -j | --reporter | --timeout) ;; *) narrowed=yes ;; esac ;;
  esac
  previous=$argument
done

# `record`, of runner.sh, writes one section of the capture to $CALLSCOPE_WORK/section.
capture_in() {
  folder=$1
  shift
  rm -rf -- "$work/run" && mkdir -- "$work/run" || exit 2
  (
    cd -- "$root/$folder" || exit 2
    export CALLSCOPE_ROOT="$root" CALLSCOPE_WORK="$work/run" CALLSCOPE_NARROWED="$narrowed"
    unset CALLSCOPE_OUTPUT CALLSCOPE_FOLDER
    record "$@"
  ) || status=1
  if grep -q '^{"type":"test"' "$work/run/section" 2>/dev/null; then
    cat -- "$work/run/section" >>"$work/sections" || exit 2
  else
    status=1
    printf 'callscope: No test ran in %s.\n' "$root/$folder" >&2
  fi
}

if [ -n "${CALLSCOPE_FOLDER+set}" ]; then capture_in "$CALLSCOPE_FOLDER" "$@"; else capture_all "$@"; fi

[ -s "$work/sections" ] || fail 'Nothing was captured, and any earlier capture is left as it was.'
mkdir -p -- "$(dirname -- "$output")" && cp -- "$work/sections" "$output.$$" && mv -f -- "$output.$$" "$output" ||
  fail "$output cannot be written."
count=$(grep -c '^{"type":"test"' "$work/sections")
printf '\ncallscope: Tests captured: %s. Give this file to `callscope coverage import`:\n%s\n' "$count" "$output" >&2
exit "$status"
