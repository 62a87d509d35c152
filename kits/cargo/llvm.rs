//! Reads LLVM's raw profiles and coverage maps, as far as they say which functions ran and where those are.
//! llvm-profdata and llvm-cov would have to match the compiler's version, and take a second for each test.
//! Each reader gives None for what is cut short or of another layout. Only 64-bit little-endian targets are read.

use crate::digests::md5;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

fn number(bytes: &[u8], at: usize, size: usize) -> Option<usize> {
    Some(
        bytes.get(at..at.checked_add(size)?)?.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte)),
    )
}

fn part(bytes: &[u8], at: usize, size: usize) -> Option<&[u8]> {
    bytes.get(at..)?.get(..size)
}

fn leb(bytes: &mut &[u8]) -> Option<usize> {
    let (own, rest) = bytes.split_at(bytes.iter().position(|byte| byte & 0x80 == 0)? + 1);
    *bytes = rest;
    Some(own.iter().rev().fold(0, |sum, &byte| sum << 7 | usize::from(byte & 0x7f)))
}

fn text(bytes: &mut &[u8], size: usize) -> Option<String> {
    let own = String::from_utf8_lossy(bytes.get(..size)?).into_owned();
    *bytes = &bytes[size..];
    Some(own)
}

pub struct Profile<'a> {
    /// The MD5 of each function that ran.
    pub entered: Vec<u64>,
    names: &'a [u8],
}

impl<'a> Profile<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let field = |at: usize| number(bytes, 8 * at, 8);
        // The header's length in fields, where `NamesSize` is in it, a record's size, and where its `NumCounters` is.
        let (fields, names_field, record_size, count_at) = match (field(0)?, number(bytes, 8, 4)?) {
            (0xff6c70726f667281, 8) => (11, 7, 48, 40),
            (0xff6c70726f667281, 9) => (14, 9, 64, 48),
            (0xff6c70726f667281, 10) => (16, 9, 64, 48),
            _ => return None,
        };
        let records_at = 8 * fields + field(2)?;
        let records = part(bytes, records_at, field(3)? * record_size)?;
        let counters_at = records_at + records.len() + field(4)?;
        let counters = part(bytes, counters_at, 8 * field(5)?)?;
        let between = (6..names_field).map(field).sum::<Option<usize>>()?;
        let names = part(bytes, counters_at + counters.len() + between, field(names_field)?)?;
        let mut entered = Vec::new();
        for (index, record) in records.chunks(record_size).enumerate() {
            // A record points at its counters from its own address.
            let at = number(record, 16, 8)?
                .wrapping_sub(field(names_field + 1)?)
                .wrapping_add(index * record_size);
            if part(counters, at, 8 * number(record, count_at, 4)?)?.iter().any(|&byte| byte != 0) {
                entered.push(number(record, 0, 8)? as u64);
            }
        }
        Some(Profile { entered, names })
    }

    /// Mangled, of all the program's functions.
    pub fn names(&self) -> Vec<String> {
        let (mut rest, mut names) = (self.names, Vec::new());
        while let (Some(size), Some(0)) = (leb(&mut rest), leb(&mut rest)) {
            names.extend(text(&mut rest, size).unwrap_or_default().split('\u{1}').map(String::from));
            rest = &rest[rest.iter().take_while(|&&byte| byte == 0).count()..];
        }
        names
    }
}

/// The name, offset and size of each section of an ELF, Mach-O or PE file.
fn sections(file: &[u8]) -> Option<Vec<(&[u8], usize, usize)>> {
    let at = |offset, size| number(file, offset, size);
    let name = |offset: usize, most: usize| {
        file.get(offset..)?.split(|&byte| byte == 0).next().map(|it| &it[..it.len().min(most)])
    };
    if file.starts_with(b"\x7fELF\x02\x01") {
        let header = |index: usize| Some(at(0x28, 8)? + index * at(0x3a, 2)?);
        let names = at(header(at(0x3e, 2)?)? + 0x18, 8)?;
        let section = |it: usize| Some((name(names + at(it, 4)?, 64)?, at(it + 0x18, 8)?, at(it + 0x20, 8)?));
        (0..at(0x3c, 2)?).map(|index| section(header(index)?)).collect()
    } else if at(0, 4)? == 0xfeedfacf {
        let (mut command, mut found) = (32, Vec::new());
        for _ in 0..at(16, 4)? {
            let count = if at(command, 4)? == 0x19 { at(command + 64, 4)? } else { 0 };
            for it in (0..count).map(|index| command + 72 + 80 * index) {
                found.push((name(it, 16)?, at(it + 48, 4)?, at(it + 40, 8)?));
            }
            command += at(command + 4, 4)?;
        }
        Some(found)
    } else {
        let header = at(0x3c, 4).filter(|_| file.starts_with(b"MZ"))?;
        let table = header + 24 + at(header + 20, 2)?;
        let section = |it: usize| Some((name(it, 8)?, at(it + 20, 4)?, at(it + 8, 4)?.min(at(it + 16, 4)?)));
        (0..at(header + 6, 2)?).map(|index| section(table + 40 * index)).collect()
    }
}

/// Where a function's code starts: at its signature, or for a closure or an async function, in its body.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
}

fn file_lists(mut rest: &[u8]) -> Option<HashMap<u64, Vec<PathBuf>>> {
    let mut lists = HashMap::new();
    while let Some(size) = number(rest, 4, 4).filter(|&size| size > 0) {
        let mut list = part(rest, 16, size)?;
        let key = md5(list);
        let (count, _, 0) = (leb(&mut list)?, leb(&mut list)?, leb(&mut list)?) else { return None };
        let names: Vec<_> =
            (0..count).map(|_| leb(&mut list).and_then(|it| text(&mut list, it))).collect::<Option<_>>()?;
        // The first is the folder that the others count from.
        lists.insert(key, names.iter().map(|name| Path::new(&names[0]).join(name)).collect());
        rest = rest.get((16 + size + 7) / 8 * 8..).unwrap_or_default();
    }
    Some(lists)
}

fn first_region(mut mapping: &[u8], files: &[PathBuf]) -> Option<Place> {
    let mut next = || leb(&mut mapping);
    let own: Vec<_> = (0..next()?).map(|_| next()).collect::<Option<_>>()?;
    for _expression_half in 0..2 * next()? {
        next()?;
    }
    let (1.., counter) = (next()?, next()?) else { return None };
    let is_branch = counter == 4 << 3;
    if is_branch {
        (next()?, next()?);
    }
    Some(Place { file: files.get(*own.first()?)?.clone(), line: next()?, column: next()? })
}

/// Every function of a program, by the MD5 of its name. None too for a program that is not instrumented.
pub fn places_in(program: &[u8]) -> Option<HashMap<u64, Place>> {
    let all = sections(program)?;
    let section = |end: &str| {
        let &(_, at, size) = all.iter().find(|(name, ..)| name.ends_with(end.as_bytes()))?;
        part(program, at, size)
    };
    let (lists, mut rest, mut places) = (file_lists(section("covmap")?)?, section("covfun")?, HashMap::new());
    while let Some(size) = number(rest, 8, 4) {
        let files = number(rest, 20, 8).and_then(|key| lists.get(&(key as u64)));
        if let Some(place) = files.and_then(|files| first_region(part(rest, 28, size)?, files)) {
            places.insert(number(rest, 0, 8)? as u64, place);
        }
        rest = rest.get((28 + size + 7) / 8 * 8..).unwrap_or_default();
    }
    Some(places)
}
