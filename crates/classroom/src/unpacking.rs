//! Unpacking archives within limits. Members get numbers for names, so no path in an archive decides
//! where anything is written.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::archive::{Kind, Member, visit_members};
use crate::entry::{Entry, Name, Unread};
use crate::kinds::Kinds;

/// What is skipped does not count towards the limits, but listing it takes time. So archives may list
/// this many times as much.
const WITH_WHAT_IS_SKIPPED: u64 = 16;

#[derive(Clone, Copy, Default)]
pub(crate) struct Amount {
    pub bytes: u64,
    pub files: u64,
}

impl Amount {
    fn add(&mut self, member: &Member) {
        self.bytes = self.bytes.saturating_add(member.size);
        self.files += 1;
    }
}

/// Holds what is unpacked, until it is dropped. All its archives share the limits.
pub(crate) struct Unpacker {
    folder: TempDir,
    most: Amount,
    listed: Amount,
    unpacked: Amount,
}

impl Unpacker {
    pub fn new(most: Amount) -> io::Result<Self> {
        let none = Amount::default();
        Ok(Self { folder: temporary_folder()?, most, listed: none, unpacked: none })
    }

    /// A damaged member is one entry that says so, and the others are unpacked.
    pub fn unpack(&mut self, archive: &Path, kinds: &dyn Kinds) -> Result<Vec<Entry>, Unread> {
        let members = self.list(archive)?;
        let names: BTreeSet<_> = members.iter().map(|member| member.name.text.as_str()).collect();
        let mut entries = Vec::new();
        let mut skipped = BTreeSet::new();
        let mut targets = HashMap::new();
        let mut unpacked = self.unpacked;
        for (index, member) in members.iter().enumerate() {
            let Name { text: name, is_encoding_known } = &member.name;
            let mut leave = |name: String, why| {
                entries.push(Name { text: name, is_encoding_known: *is_encoding_known }.entry(why))
            };
            if let Some(part) = skipped_part(member, &names, kinds) {
                if skipped.insert(part.clone()) {
                    leave(part, Err(Unread::Skipped));
                }
            } else if member.kind == Kind::File {
                unpacked.add(member);
                targets.insert(index, self.folder.path().join(unpacked.files.to_string()));
            } else if member.kind == Kind::Link {
                leave(name.clone(), Err(Unread::Link));
            } else if is_empty(name, &names) {
                leave(format!("{name}/"), Err(Unread::EmptyFolder));
            }
        }
        self.check(unpacked, 1)?;
        self.unpacked = unpacked;
        entries.extend(extract(archive, targets)?);
        Ok(entries)
    }

    fn list(&mut self, archive: &Path) -> Result<Vec<Member>, Unread> {
        let mut members = Vec::new();
        visit_members(archive, &mut |member, _| {
            self.listed.add(&member);
            members.push(member);
            self.check(self.listed, WITH_WHAT_IS_SKIPPED)
        })?;
        Ok(members)
    }

    fn check(&self, amount: Amount, times: u64) -> Result<(), Unread> {
        let Amount { bytes, files } = self.most;
        if amount.bytes > times * bytes || amount.files > times * files {
            return Err(Unread::TooLarge { most_mib: bytes >> 20, most_files: files });
        }
        Ok(())
    }
}

/// `targets` are by the members' indices.
fn extract(archive: &Path, mut targets: HashMap<usize, PathBuf>) -> Result<Vec<Entry>, Unread> {
    let mut entries = Vec::new();
    let mut index = 0;
    visit_members(archive, &mut |member, extract| {
        if let Some(target) = targets.remove(&index) {
            let content = extract(&target).map(|()| target);
            entries.push(member.name.entry(content.map_err(Unread::from)));
        }
        index += 1;
        Ok(())
    })?;
    Ok(entries)
}

/// The name of the member, or of the outermost folder around it, that is skipped.
fn skipped_part(member: &Member, names: &BTreeSet<&str>, kinds: &dyn Kinds) -> Option<String> {
    let mut path = String::new();
    for part in member.name.text.split('/') {
        path += part;
        let is_a_folder = path.len() < member.name.text.len() || member.kind == Kind::Folder;
        path.extend(is_a_folder.then_some('/'));
        if kinds.is_skipped(part, &|inner| names.contains(&*format!("{path}{inner}"))) {
            return Some(path);
        }
    }
    None
}

fn is_empty(folder: &str, names: &BTreeSet<&str>) -> bool {
    let start = format!("{folder}/");
    let next = names.range(start.as_str()..).next();
    !folder.is_empty() && next.is_none_or(|name| !name.starts_with(&start))
}

/// It is removed when it is dropped.
pub(crate) fn temporary_folder() -> io::Result<TempDir> {
    TempDir::with_prefix("firenet-")
}
