//! Stands in for a test binary, and starts it once for each of its tests, since a profile is written only at exit.

use crate::llvm::Profile;
use crate::{fail, work};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

const TAKE_VALUES: [&str; 7] =
    ["--skip", "--test-threads", "--color", "--format", "--logfile", "--shuffle-seed", "-Z"];
/// These choose tests, or change what the harness prints.
const NOT_FOR_ONE_TEST: [&str; 5] = ["--skip", "--exact", "--format", "--quiet", "-q"];

struct Run {
    passed: bool,
    output: String,
    seconds: f64,
    profiles: Vec<Vec<u8>>,
}

fn profiles_in(folder: &Path) -> BTreeSet<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter(|file| file.extension().is_some_and(|it| it == "profraw")).collect()
}

fn measure(binary: &str, args: &[&str]) -> std::io::Result<Run> {
    let (folder, here) = (work().join("test"), Path::new("."));
    fs::create_dir_all(&folder)?;
    let earlier = profiles_in(here);
    // A pipe would make this wait for any child that outlives the test.
    let log = File::create(folder.join("output"))?;
    let started = Instant::now();
    let status = Command::new(binary)
        .args(args)
        .env("LLVM_PROFILE_FILE", folder.join("%4m.profraw"))
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .stdout(log.try_clone()?)
        .stderr(log)
        .status()?;
    let seconds = started.elapsed().as_secs_f64();
    let output = String::from_utf8_lossy(&fs::read(folder.join("output"))?).into_owned();
    let mut profiles = Vec::new();
    // A child whose environment was cleared writes where it runs.
    for file in profiles_in(&folder).iter().chain(profiles_in(here).difference(&earlier)) {
        profiles.push(fs::read(file)?);
        fs::remove_file(file)?;
    }
    Ok(Run { passed: status.success(), output, seconds, profiles })
}

/// `run`, its name, outcome, seconds and functions, between tabs.
fn line_of(name: &str, outcome: &str, run: &Run) -> String {
    let profiles: Vec<_> = run.profiles.iter().filter_map(|bytes| Profile::read(bytes)).collect();
    let entered: BTreeSet<_> = profiles.iter().flat_map(|it| &it.entered).map(u64::to_string).collect();
    let outcome = if profiles.is_empty() { "lost" } else { outcome };
    format!("run\t{name}\t{outcome}\t{:.4}\t{}\n", run.seconds, Vec::from_iter(entered).join(" "))
}

/// Each flag with its value, and each filter alone.
fn grouped(args: &[String]) -> Vec<Vec<&str>> {
    let (mut rest, mut groups) = (args.iter().map(String::as_str), Vec::new());
    while let Some(arg) = rest.next() {
        let value = TAKE_VALUES.contains(&arg).then(|| rest.next()).flatten();
        groups.push([arg].into_iter().chain(value).collect());
    }
    groups
}

pub fn run_each(binary: &str, args: &[String]) -> std::io::Result<i32> {
    let mut log = fs::OpenOptions::new().create(true).append(true).open(work().join("log"))?;
    let groups = grouped(args);
    let without = |flags: &[&str], keeps_filters: bool| -> Vec<&str> {
        let is_kept = |word: &str| !flags.contains(&word.split('=').next().unwrap_or(word));
        let kept = groups.iter().filter(|it| is_kept(it[0]) && (keeps_filters || it[0].starts_with('-')));
        kept.flatten().copied().collect()
    };
    let listing = measure(binary, &[&["--list"], &without(&NOT_FOR_ONE_TEST[2..], true)[..]].concat())?;
    writeln!(log, "binary\t{binary}")?;
    for bytes in &listing.profiles {
        let Some(profile) = Profile::read(bytes) else {
            fail("This Rust writes profiles in a layout that the kit does not know. Update Callscope, and write the kit again.")
        };
        writeln!(log, "names\t{}", profile.names().join("\t"))?;
    }
    let names: Vec<_> = listing.output.lines().filter_map(|line| line.strip_suffix(": test")).collect();
    if names.is_empty() && !listing.output.contains("0 tests, ") {
        let run = measure(binary, &without(&[], true))?;
        print!("{}", run.output);
        log.write_all(line_of("", if run.passed { "passed" } else { "failed" }, &run).as_bytes())?;
        return Ok(i32::from(!run.passed));
    }
    let (flags, mut status) = (without(&NOT_FOR_ONE_TEST, false), 0);
    let shows_output = flags.iter().any(|it| ["--nocapture", "--no-capture", "--show-output"].contains(it));
    for name in names {
        let run = measure(binary, &[&["--exact", name], &flags[..]].concat())?;
        let (outcome, word) = match run.passed {
            true if run.output.contains("0 passed; 0 failed; 1 ignored") => ("skipped", "ignored"),
            true => ("passed", "ok"),
            false => ("failed", "FAILED"),
        };
        println!("test {name} ... {word}");
        if !run.passed || shows_output {
            print!("{}", run.output);
        }
        status |= i32::from(!run.passed);
        log.write_all(line_of(name, outcome, &run).as_bytes())?;
    }
    Ok(status)
}
