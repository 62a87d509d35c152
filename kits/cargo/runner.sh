record() {
  command -v cargo >/dev/null && command -v rustc >/dev/null || fail 'Cargo was not found. Install Rust, from https://rustup.rs.'
  # A build of its own, so that the project's usual binaries stay as they are. It is kept for the next capture.
  target=${CARGO_TARGET_DIR:-target}
  mkdir -p -- "$target/callscope" && target=$(cd -- "$target" && pwd -P) || fail "$target cannot be written."
  [ -e "$target/CACHEDIR.TAG" ] || echo 'Signature: 8a477f597d28d172789f06886806bc55' >"$target/CACHEDIR.TAG"
  recorder=$target/callscope/recorder
  case $(rustc -vV) in *host:*-windows-*) recorder=$recorder.exe ;; esac
  rustc --edition 2021 -o "$recorder" "$kit/record.rs" || fail 'The recorder does not compile. It needs Rust 1.70 or later.'
  "$recorder" --callscope-record "$@"
}
