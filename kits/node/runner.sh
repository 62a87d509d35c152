record() {
  command -v node >/dev/null || fail 'Node was not found. Install version 18.19 or later, from https://nodejs.org.'
  node "$kit/record.cjs" "$@"
}
