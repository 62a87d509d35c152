//! The recorder starts `cargo test`, which starts it again in place of rustc, for the workspace's own crates, and in
//! place of each test binary. So Cargo reads the project's configuration and the user's flags, as it always does.

mod digests;
mod each;
mod llvm;
mod section;

use std::path::PathBuf;
use std::process::{exit, Command, Stdio};
use std::time::SystemTime;
use std::{env, io};

const TARGET_FLAGS: [&str; 11] = [
    "--lib",
    "--bin",
    "--bins",
    "--test",
    "--tests",
    "--example",
    "--examples",
    "--bench",
    "--benches",
    "--all-targets",
    "--doc",
];
const PACKAGE_FLAGS: [&str; 5] = ["-p", "--package", "--workspace", "--all", "--manifest-path"];

fn fail(message: &str) -> ! {
    eprintln!("callscope: {message}");
    exit(2)
}

fn work() -> PathBuf {
    env::var_os("CALLSCOPE_WORK").unwrap_or_else(|| fail("Start the recorder through capture.sh.")).into()
}

/// A string of JSON, and of TOML too.
fn quoted(text: &str) -> String {
    let escaped = |char: char| match char {
        '"' | '\\' | '\0'..='\x1f' | '\x7f' => format!("\\u{:04x}", char as u32),
        _ => char.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// The string that a key has in one of Cargo's messages.
fn string_at(message: &str, key: &str) -> Option<String> {
    let (mut chars, mut text) = (message.split_once(&format!("\"{key}\":\""))?.1.chars(), String::new());
    loop {
        match chars.next()? {
            '"' => return Some(text),
            '\\' => text.push(chars.next()?),
            char => text.push(char),
        }
    }
}

/// Code that runs at build time is left alone: it would write profiles into the project.
fn compile(rustc: &str, args: &[String]) -> io::Result<i32> {
    let has = |flag: &str, start: &str| args.windows(2).any(|it| it[0] == flag && it[1].starts_with(start));
    let mut command = Command::new(rustc);
    command.args(args);
    if !has("--crate-name", "build_script_")
        && !has("--crate-type", "proc-macro")
        && !has("--crate-name", "___")
    {
        command.args(["-C", "instrument-coverage", "-C", "llvm-args=-enable-name-compression=false"]);
    }
    Ok(command.status()?.code().unwrap_or(1))
}

fn record(args: &[String]) -> io::Result<i32> {
    let (started, recorder) = (SystemTime::now(), env::current_exe()?);
    let (own, for_tests) = args.split_at(args.iter().position(|arg| arg == "--").unwrap_or(args.len()));
    let is_given =
        |flags: &[&str]| own.iter().any(|arg| flags.contains(&arg.split('=').next().unwrap_or(arg)));
    let cargo = || {
        let mut command = Command::new("cargo");
        command.arg("test").args(own).arg("--target-dir").arg(recorder.with_file_name("build"));
        for (flag, others) in [
            ("--tests", &TARGET_FLAGS[..]),
            ("--workspace", &PACKAGE_FLAGS),
            ("--no-fail-fast", &["--no-fail-fast"]),
        ] {
            command.args((!is_given(others)).then_some(flag));
        }
        command
            .env("RUSTC_WORKSPACE_WRAPPER", &recorder)
            .env("LLVM_PROFILE_FILE", work().join("build-%m.profraw"));
        command
    };
    let build = cargo()
        .args(["--no-run", "--message-format=json-render-diagnostics"])
        .stderr(Stdio::inherit())
        .output()?;
    if !build.status.success() {
        fail("The tests do not build.");
    }
    let programs: Vec<_> = String::from_utf8_lossy(&build.stdout)
        .lines()
        .filter_map(|message| {
            Some((string_at(message, "executable")?.into(), string_at(message, "src_path")?.into()))
        })
        .collect();
    // A runner for the exact target comes before any that the project has for a `cfg`.
    let about = String::from_utf8_lossy(&Command::new("rustc").arg("-vV").output()?.stdout).into_owned();
    let host = about.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default();
    let target = own.windows(2).find(|it| it[0] == "--target").map(|it| it[1].as_str());
    let target = target.or(own.iter().find_map(|arg| arg.strip_prefix("--target="))).unwrap_or(host);
    let runner = format!(
        "target.{}.runner=[{},\"--callscope-each\"]",
        quoted(target),
        quoted(&recorder.to_string_lossy())
    );
    let status = cargo().args(["--config", &runner]).args(for_tests).status()?.code().unwrap_or(1);
    section::write(&programs, started, args, status)?;
    Ok(status)
}

fn main() {
    let args: Vec<_> = env::args().skip(1).collect();
    let status = match &args[..] {
        [mode, rest @ ..] if mode == "--callscope-record" => record(rest),
        [mode, binary, rest @ ..] if mode == "--callscope-each" => each::run_each(binary, rest),
        [rustc, rest @ ..] => compile(rustc, rest),
        [] => fail("Start the recorder through capture.sh."),
    };
    exit(status.unwrap_or_else(|error| fail(&error.to_string())))
}
