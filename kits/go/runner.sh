record() {
  command -v go >/dev/null || fail 'Go was not found. Install version 1.20 or later, from https://go.dev/dl.'
  case $(go env GOVERSION) in
    '' | go1.1[0-9] | go1.1[0-9][!0-9]*) fail 'This needs Go 1.20 or later, from https://go.dev/dl.' ;;
  esac
  recorder=$CALLSCOPE_WORK/recorder$(go env GOEXE)
  # Built apart from the project, so that none of its settings apply.
  cp -- "$kit"/*.go "$CALLSCOPE_WORK" &&
    (cd -- "$CALLSCOPE_WORK" && GOWORK=off GOFLAGS= GOOS= GOARCH= go build -o "$recorder" ./*.go) ||
    fail 'The recorder does not compile.'
  "$recorder" "$@"
}
