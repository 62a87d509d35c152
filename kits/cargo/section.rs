//! Turns the log of runs and the programs' coverage maps into the records of a capture.

use crate::digests::{md5, sha1};
use crate::llvm::{places_in, Place};
use crate::{fail, quoted, work};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs, io};

#[derive(Default)]
struct Row<'a> {
    line: Option<usize>,
    outcomes: Vec<&'a str>,
    seconds: f64,
    functions: BTreeSet<&'a Place>,
}

/// The functions of the workspace, with their files' paths from the root.
struct Project {
    root: PathBuf,
    places: HashMap<u64, Place>,
    texts: BTreeMap<PathBuf, Vec<u8>>,
}

fn mangled(part: &str) -> String {
    let part = part.trim_start_matches("r#");
    format!("{}{}{part}", part.len(), if part.starts_with('_') { "_" } else { "" })
}

/// Whether a mangled name is of a free function with these parts, each perhaps after a disambiguator such as `s_`.
fn is_named(name: &str, parts: &[String]) -> bool {
    let rest = name.split_once(&parts[0]).and_then(|(_, rest)| {
        parts[1..].iter().try_fold(rest, |rest, part| {
            let bare = if rest.starts_with('s') { rest.split_once('_')?.1 } else { rest };
            bare.strip_prefix(part.as_str())
        })
    });
    // Type arguments follow a generic function's name, and a hash follows any in the older scheme.
    rest.is_some_and(|it| it.is_empty() || it.starts_with("17h") || name.contains("_RINv"))
}

impl Project {
    fn relative(&self, file: &Path) -> Option<PathBuf> {
        Some(file.canonicalize().ok()?.strip_prefix(&self.root).ok()?.into())
    }

    fn read(programs: &[(PathBuf, PathBuf)]) -> io::Result<Self> {
        let root = Path::new(&env::var_os("CALLSCOPE_ROOT").unwrap_or_default()).canonicalize()?;
        let built = env::current_exe()?.with_file_name("build");
        let mut project = Project { root, places: HashMap::new(), texts: BTreeMap::new() };
        let mut known = HashMap::new();
        for (program, source) in programs {
            known.insert(source.clone(), project.relative(source));
            for (name, place) in places_in(&fs::read(program)?).unwrap_or_default() {
                let own = || project.relative(&place.file).filter(|_| !place.file.starts_with(&built));
                if let Some(file) = known.entry(place.file.clone()).or_insert_with(own).clone() {
                    project.places.insert(name, Place { file, ..place });
                }
            }
        }
        for file in known.into_values().flatten() {
            project.texts.insert(file.clone(), fs::read(project.root.join(file))?);
        }
        Ok(project)
    }

    fn line_at(&self, place: &Place) -> &[u8] {
        self.texts[&place.file].split(|&byte| byte == b'\n').nth(place.line.max(1) - 1).unwrap_or_default()
    }

    fn place_of(&self, names: &[&str], own_crate: &str, path: &[&str]) -> Option<&Place> {
        let parts: Vec<_> = [own_crate].iter().chain(path).map(|part| mangled(part)).collect();
        let mut matching = names.iter().filter(|name| is_named(name, &parts));
        matching.find_map(|name| self.places.get(&md5(name.as_bytes())))
    }

    /// The function that is written under this path, and not made by a macro.
    fn declaration(&self, names: &[&str], own_crate: &str, path: &[&str]) -> Option<&Place> {
        let header = format!("fn {}", path.last()?);
        self.place_of(names, own_crate, path)
            .filter(|it| String::from_utf8_lossy(self.line_at(it)).contains(&header))
    }

    fn rows<'a>(
        &'a self,
        log: &'a str,
        programs: &[(PathBuf, PathBuf)],
    ) -> BTreeMap<(PathBuf, String), Row<'a>> {
        let (mut rows, mut names) = (BTreeMap::<_, Row>::new(), Vec::new());
        let (mut own_crate, mut source) = ("", None);
        for fields in log.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
            match fields[..] {
                ["binary", binary] => {
                    let file = Path::new(binary).file_name();
                    own_crate = file.and_then(|it| it.to_str()?.split('-').next()).unwrap_or_default();
                    source = programs
                        .iter()
                        .find(|it| it.0.file_name() == file)
                        .and_then(|it| self.relative(&it.1));
                    names.clear();
                }
                ["names", ..] => names.extend(&fields[1..]),
                ["run", name, outcome, seconds, entered] => {
                    let entered: Vec<_> =
                        entered.split(' ').filter_map(|it| self.places.get(&it.parse().ok()?)).collect();
                    let path: Vec<_> = name.split("::").collect();
                    // A macro that makes cases of a function puts them in a module of the function's name.
                    let declared = (1..=path.len()).rev().find_map(|length| {
                        let place = self.declaration(&names, own_crate, &path[..length])?;
                        let is_own = length == path.len() || outcome == "skipped" || entered.contains(&place);
                        is_own.then(|| ((place.file.clone(), path[..length].join("::")), Some(place.line)))
                    });
                    let made = || {
                        let file = self.place_of(&names, own_crate, &path).map(|it| it.file.clone());
                        Some(((file.or(source.clone())?, name.to_string()), None))
                    };
                    let Some((key, line)) = declared.or_else(made) else { continue };
                    let row = rows.entry(key).or_default();
                    row.line = line;
                    row.outcomes.push(outcome);
                    row.seconds += seconds.parse().unwrap_or(0.0);
                    row.functions.extend(entered);
                }
                _ => {}
            }
        }
        rows
    }
}

fn timestamp(time: SystemTime) -> String {
    let seconds = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let (mut year, mut month, mut day) = (1970, 0, seconds / 86400);
    loop {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        if day < length {
            let (hour, minute) = (seconds / 3600 % 24, seconds / 60 % 60);
            return format!(
                "{year}-{:02}-{:02}T{hour:02}:{minute:02}:{:02}Z",
                month + 1,
                day + 1,
                seconds % 60
            );
        }
        (year, month, day) = (year + month / 11, (month + 1) % 12, day - length);
    }
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// `programs` are pairs of an executable and the root file of its crate.
pub fn write(
    programs: &[(PathBuf, PathBuf)],
    started: SystemTime,
    args: &[String],
    status: i32,
) -> io::Result<()> {
    let (project, log) =
        (Project::read(programs)?, fs::read_to_string(work().join("log")).unwrap_or_default());
    if project.places.is_empty() && !log.is_empty() {
        fail(
            "The test binaries hold no coverage map that the kit can read. Is the profile set to strip them?",
        );
    }
    let rows = project.rows(&log, programs);
    let narrowing = if env::var("CALLSCOPE_NARROWED").is_ok_and(|it| it == "yes") { args } else { &[] };
    let path = |file: &Path| quoted(&slashed(file));
    let mut lines = vec![format!(
        r#"{{"type":"capture","format":"callscope-capture-v1","runner":"cargo","root":{},"folder":{},"startedAt":"{}","arguments":[{}]}}"#,
        path(&project.root),
        path(&project.relative(Path::new(".")).unwrap_or_default()),
        timestamp(started),
        narrowing.iter().map(|arg| quoted(arg)).collect::<Vec<_>>().join(","),
    )];
    for (file, text) in &project.texts {
        let changed = fs::metadata(project.root.join(file))?.modified()?;
        let hash = if changed > started && changed <= SystemTime::now() { String::new() } else { sha1(text) };
        lines.push(format!(r#"{{"type":"file","path":{},"hash":"{hash}"}}"#, path(file)));
    }
    let functions =
        Vec::from_iter(rows.values().flat_map(|row| &row.functions).copied().collect::<BTreeSet<_>>());
    for (id, place) in functions.iter().enumerate() {
        let before = project.line_at(place).get(..place.column.max(1) - 1).unwrap_or_default();
        let (file, line, column) =
            (path(&place.file), place.line, String::from_utf8_lossy(before).encode_utf16().count() + 1);
        lines.push(format!(
            r#"{{"type":"function","id":{id},"path":{file},"line":{line},"column":{column},"inBody":true}}"#
        ));
    }
    for ((file, name), row) in &rows {
        let (id, place) = match row.line {
            _ if name.is_empty() => (slashed(file), r#","perFile":true"#.into()),
            line => (
                format!("{}::{name}", slashed(file)),
                line.map_or(String::new(), |it| format!(r#","line":{it}"#)),
            ),
        };
        let has = |outcome| row.outcomes.contains(&outcome);
        let outcome = if has("failed") || has("lost") {
            "failed"
        } else if has("passed") {
            "passed"
        } else {
            "skipped"
        };
        let ids: Vec<_> = row.functions.iter().flat_map(|it| functions.binary_search(it)).collect();
        lines.push(format!(
            r#"{{"type":"test","id":{},"path":{}{place},"outcome":"{outcome}","cases":{},"seconds":{:.4},"functions":{ids:?}}}"#,
            quoted(&id),
            path(file),
            row.outcomes.len(),
            row.seconds,
        ));
        if has("lost") {
            let message = format!("What {id} ran is missing: its process ended before it wrote a profile.");
            eprintln!("callscope: {message}");
            lines.push(format!(r#"{{"type":"note","code":"lost-process","message":{}}}"#, quoted(&message)));
        }
    }
    lines.push(format!(r#"{{"type":"end","exitCode":{status}}}"#));
    fs::write(work().join("section"), lines.join("\n") + "\n")
}
