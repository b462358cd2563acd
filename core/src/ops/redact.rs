//! Removing a secret from all that `entry` keeps.

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::replay::redact_receipt;
use crate::{
    base::{Arrange, Code, Error, Forbidden, Result, limits, path, slug, text, to_json},
    host::{Access, History, Holding, Host, parallel},
    journal::{Settings, Workspace, untrusted_journal},
    ledger,
    query::Inputs,
    redaction::{self, Redaction},
    replay::{Bundle, Receipt, Shelf, is_a},
};

/// Remove a secret from entries, ledger, receipts and cache, and keep it out of answers about the past
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct RedactRequest {
    /// The text to remove. Each line of it is removed wherever it stands
    #[cfg_attr(feature = "arguments", arg(skip))]
    pub text: Option<String>,
    /// Remove every secret that `check` names
    #[cfg_attr(feature = "arguments", arg(long))]
    pub found: bool,
}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Redacted {
    /// Where `[redacted]` now stands.
    pub places: Vec<Place>,
    /// Files that are not ours to change, and files whose names have it.
    pub elsewhere: Vec<Place>,
    /// The commits whose files or message still hold it, newest first. Whoever has one has the secret.
    pub commits: Vec<String>,
    /// The files that record this redaction. Commit them, so that every clone respects it.
    pub records: Vec<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Place {
    pub path: String,
    pub line: u32,
}

/// A file that holds one of the texts.
struct Holder<'p> {
    path: &'p str,
    lines: Vec<u32>,
    /// Whether it is a receipt or a bundle, wherever it was saved.
    is_ours: bool,
    has_credential: bool,
}

impl<'p> Holder<'p> {
    fn of(host: &dyn Host, path: &'p str, forbidden: &Forbidden) -> Result<Option<Self>> {
        let content = host.read(path, limits::BULK)?.unwrap_or_default();
        let mut offsets: Vec<usize> = forbidden.offsets_in(&content).collect();
        offsets.arrange();
        let mut lines: Vec<u32> = redaction::lines_at(&content, offsets.into_iter()).collect();
        lines.dedup();
        Ok((!lines.is_empty()).then(|| Self {
            path,
            lines,
            is_ours: is_a("receipt", &content) || is_a("bundle", &content),
            has_credential: !redaction::credentials_in(&content).is_empty(),
        }))
    }

    fn places(&self, forbidden: &Forbidden) -> impl Iterator<Item = Place> {
        self.lines.iter().map(|line| Place { path: forbidden.out_of(self.path), line: *line })
    }

    /// Whether anything changed, as it does not where only a time or the name of a field matches.
    fn rewrite(&self, host: &dyn Host, forbidden: &Forbidden) -> Result<bool> {
        let Some(old) = host.read(self.path, limits::BULK)? else { return Ok(false) };
        // `clear_shelves` may have done it.
        if !forbidden.is_in(&old) {
            return Ok(true);
        }
        let whole = |name| str::from_utf8(&old).ok().filter(|_| is_a(name, &old));
        let new = if let Some(Ok(mut receipt)) = whole("receipt").map(Receipt::parse) {
            redact_receipt(&mut receipt, forbidden)?;
            (to_json(&receipt)? + "\n").into_bytes()
        } else if let Some(Ok(mut bundle)) = whole("bundle").map(Bundle::parse) {
            bundle.redact(forbidden);
            (to_json(&bundle)? + "\n").into_bytes()
        } else {
            redaction::redacted(self.path, old.clone(), forbidden)
        };
        if new != old {
            host.replace(self.path, &new)?;
        }
        Ok(new != old)
    }
}

/// Rewrites each receipt that has a text in its shelved inputs. Then it removes the files that held it, which
/// are named by a hash of it, and those that listed them. Gives what it removed.
fn clear_shelves(
    host: &dyn Host,
    (receipts, shelved): (&[&str], &[Holder]),
    ledgers: &[String],
    forbidden: &Forbidden,
) -> Result<FxHashSet<String>> {
    let mut outdated: FxHashSet<String> =
        shelved.iter().map(|holder| holder.path.to_owned()).collect();
    let mut needed = Vec::new();
    for file in receipts {
        let content = host.read(file, limits::BULK)?.filter(|content| is_a("receipt", content));
        let Some(Ok(mut receipt)) = content.map(|content| Receipt::parse(&text::decode(content)?))
        else {
            continue;
        };
        let Ok(Some((shelf, listing))) = receipt.fetch_inputs(host, ledgers) else { continue };
        if forbidden.is_in(to_json(&receipt)?.as_bytes()) {
            outdated
                .extend(forbidden.is_in(to_json(&receipt.bundle)?.as_bytes()).then_some(listing));
            redact_receipt(&mut receipt, forbidden)?;
            let (rest, mut files) = receipt.shelve(host, &shelf)?;
            host.replace(file, rest.as_bytes())?;
            needed.append(&mut files);
        }
    }
    for file in &needed {
        outdated.remove(file);
    }
    outdated.iter().try_for_each(|file| host.remove(file))?;
    Ok(outdated)
}

/// The first journal that a repository serves, its history, and what that holds.
type Searched<'h> = (usize, Box<dyn History + 'h>, Holding);

/// Looks in the repositories of the root and the journals.
fn search_history<'h>(
    host: &'h dyn Host,
    journals: &[&str],
    forbidden: &Forbidden,
) -> Result<Vec<Searched<'h>>> {
    let mut found: Vec<Searched> = Vec::new();
    for (journal, folder) in journals.iter().copied().enumerate().chain([(0, "")]) {
        let is_new = |key: String| found.iter().all(|(_, other, _)| other.key() != key);
        if let Some(history) = host.history(folder)?.filter(|history| is_new(history.key())) {
            let holding = history.holding(&|content| forbidden.is_in(content))?;
            found.push((journal, history, holding));
        }
    }
    Ok(found)
}

impl RedactRequest {
    /// The texts to remove, given the journals' files and what was redacted before.
    fn texts(&self, host: &dyn Host, files: &[String], earlier: &Forbidden) -> Result<Forbidden> {
        let given = text::normalize_lines(self.text.as_deref().unwrap_or_default());
        limits::VALUE.check(given.len() as u64).map_err(|error| error.within("the text"))?;
        let mut texts = Vec::new();
        for (number, line) in
            (1..).zip(given.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
        {
            Forbidden::check(line).map_err(|error| {
                error.within(format!("line {number} of the text")).hint("Leave that line out.")
            })?;
            texts.push(line.to_owned());
        }
        if self.found {
            let named = |file: &String| {
                let content = host.read(file, limits::BULK)?.unwrap_or_default();
                let is_back = |text: &&String| Forbidden::new([(*text).clone()]).is_in(&content);
                let back = earlier.texts().iter().filter(is_back).cloned();
                Ok::<_, Error>(back.chain(redaction::credentials_in(&content)).collect::<Vec<_>>())
            };
            for found in parallel::map(host, files, 64, named) {
                texts.append(&mut found?);
            }
        } else if texts.is_empty() {
            return Err(Error::new(Code::Usage, "there is no text to redact").hint(
                "Give it on standard input, or use --found for the secrets that `check` names.",
            ));
        }
        Ok(Forbidden::new(texts))
    }

    /// The record comes first and each file is replaced whole, so a run that is killed can be repeated.
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Redacted> {
        let host = inputs.host()?;
        let settings: &Settings = &Workspace::open(host)?.settings;
        let journals: Vec<&str> =
            settings.trusted_journals().map(|journal| journal.folder.as_str()).collect();
        if journals.is_empty() {
            return Err(untrusted_journal());
        }
        let mut files = Vec::new();
        for journal in &journals {
            files.append(&mut redaction::journal_files(host, journal)?);
        }
        files.arrange();
        files.dedup();
        let earlier = redaction::in_force(host, settings)?;
        let forbidden = &self.texts(host, &files, &earlier)?;
        let mut answer = Redacted::default();
        if forbidden.texts().is_empty() {
            discard_caches(host);
            return Ok(answer);
        }

        let mut others =
            if host.environment().bare { Vec::new() } else { redaction::other_files(host)? };
        others.retain(|file| files.binary_search(file).is_err());
        let holders = |files| {
            parallel::map(host, files, 64, |file: &String| Holder::of(host, file, forbidden))
        };
        let mut ours: Vec<Holder> =
            holders(&files).into_iter().filter_map(Result::transpose).collect::<Result<_>>()?;
        let (saved, foreign): (Vec<_>, Vec<_>) =
            holders(&others).into_iter().flatten().flatten().partition(|holder| holder.is_ours);
        ours.extend(saved);
        // An entry is named after its title.
        let stems = forbidden.texts().iter().flat_map(|text| [text.clone(), slug::slugify(text)]);
        let in_names = Forbidden::new(stems);
        let named = files.iter().chain(&others).filter(|file| in_names.is_in(file.as_bytes()));
        let named = named.map(|file| Place { path: in_names.out_of(file), line: 1 });
        answer.elsewhere =
            foreign.iter().flat_map(|holder| holder.places(forbidden)).chain(named).collect();

        let histories = search_history(host, &journals, forbidden)?;
        let new: Vec<&String> =
            forbidden.texts().iter().filter(|text| !earlier.texts().contains(text)).collect();
        for (index, journal) in journals.iter().enumerate() {
            let places = ours.iter().flat_map(|holder| holder.places(forbidden));
            let inner = |place: Place| {
                Some(format!(
                    "{}:{}",
                    path::below(journal, &place.path)
                        .filter(|inner| !inner.contains(".git/") && !inner.contains(".local/"))?,
                    place.line
                ))
            };
            let mut record = Redaction::new(host, places.filter_map(inner).collect());
            for (_, history, holding) in histories.iter().filter(|(served, ..)| *served == index) {
                record.note_sources(&new, history.as_ref(), &holding.objects);
            }
            answer.records.extend(record.save(host, journal)?);
        }
        answer.commits =
            histories.into_iter().flat_map(|(_, _, holding)| holding.commits).collect();

        let _lock = host.lock(&ledger::folder_of(journals[0]), Access::Write)?;
        // Those by which `found` knows a text go last, for a run that is repeated.
        ours.arrange_by_key(|holder| holder.has_credential);
        let ledgers: Vec<String> =
            journals.iter().map(|journal| ledger::folder_of(journal)).collect();
        let (shelved, ours): (Vec<_>, Vec<_>) = ours
            .into_iter()
            .partition(|holder| ledgers.iter().any(|ledger| Shelf::holds(ledger, holder.path)));
        let all = files
            .iter()
            .map(String::as_str)
            .filter(|file| !shelved.is_empty() && file.contains("/receipts/"));
        let receipts: Vec<&str> = all
            .chain(ours.iter().filter(|holder| holder.is_ours).map(|holder| holder.path))
            .collect();
        let removed = clear_shelves(host, (&receipts, &shelved), &ledgers, forbidden)?;
        let gone = shelved.iter().filter(|holder| removed.contains(holder.path));
        answer.places.extend(gone.flat_map(|holder| holder.places(forbidden)));
        for holder in &ours {
            if holder.rewrite(host, forbidden)? {
                answer.places.extend(holder.places(forbidden));
            }
        }
        answer.places.arrange_by(|a, b| a.path.cmp(&b.path));
        discard_caches(host);
        Ok(answer)
    }
}

fn discard_caches(host: &dyn Host) {
    host.cache().inspect(|cache| cache.discard_all());
}
