//! Ranking the lines that no check can settle, and choosing what their reader is shown.

use super::{
    counts::counted,
    movement::{Churn, Echo, Messages, Report},
    weights::{BIAS, WEIGHTS},
};
use crate::{
    base::{Evidence, Excerpt, SHORT_ID, text::shorten},
    host::parallel,
    markdown::vocabulary::audit::{OPEN, STANDING},
    repository::{
        Doubt, Fault,
        examination::{Examination, LINES_AT_A_TIME},
        named::{Found, Named},
        page::{
            Term, Zone, above,
            cues::{ABSENT, AWAITED, LACKING, RULES, SUPPOSED, UNBEGUN_MARKS},
        },
        state::quote,
    },
};

/// The log-odds from which a line is worth a look: in any case, and if it is among a document's likeliest.
const LIKELY: f32 = -3.0;
const POSSIBLE: f32 = -4.8;
const SCREENFUL: usize = 20;
/// With fewer commits after it, a line needs more against it than its age.
const FEW_COMMITS: usize = 10;
const LONGEST_EXCERPT: usize = 200;

pub(crate) type Signal = (&'static str, f32);

fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

fn size(count: usize) -> f32 {
    libm::log1pf(count as f32) / 3.0
}

fn most(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(0.0, f32::max)
}

/// All that bears on one line.
struct Case<'e> {
    examination: &'e Examination<'e>,
    at: usize,
    /// Departed and standing.
    echoes: [Option<Echo<'e>>; 2],
    reports: Vec<Report<'e>>,
    churns: [Churn<'e>; 2],
}

impl<'e> Case<'e> {
    fn of(examination: &'e Examination<'e>, at: usize, messages: &Messages) -> Self {
        let echoes = examination.echoes(at);
        Self {
            examination,
            at,
            echoes,
            reports: examination.reports(at, messages),
            churns: examination.churn(at),
        }
    }

    fn terms(&self) -> impl Iterator<Item = &'e Term<'e>> + use<'e> {
        self.examination.terms[self.at]
            .iter()
            .filter(|term| !term.is_number() && term.written.len() > 2)
    }

    /// The names that no code has, nor had.
    fn strangers(&self) -> impl Iterator<Item = &'e Term<'e>> {
        let (examination, at) = (self.examination, self.at);
        let (usage, era) = (&examination.usage, examination.era_of[at]);
        self.terms().filter(move |term| {
            !usage.is_mentioned[term.id]
                && usage.then[era].files[term.id] == 0
                && usage.code_files > 0
                && !examination.is_in_path(at, term)
        })
    }

    fn unknown_paths(&self) -> impl Iterator<Item = &'e Named<'e>> {
        self.examination.names[self.at].iter().filter(|named| {
            matches!(named.found, Found::Gone(_))
                || matches!(named.found, Found::Unknown(_))
                    && self.examination.is_expected(self.at, named)
        })
    }

    /// The paths and names that the repository does not have.
    fn lacking(&self) -> Vec<&'e str> {
        let names = self.strangers().filter(|term| term.is_name()).map(|term| term.written);
        self.unknown_paths().map(|named| named.written).chain(names).take(4).collect()
    }

    fn later_commits(&self) -> usize {
        self.examination.era(self.at).later(&self.examination.chronicle).count()
    }

    /// What has changed since the line was written.
    fn movement(&self) -> Vec<Signal> {
        let (examination, at) = (self.examination, self.at);
        let decline = |term: &Term| examination.decline(at, term);
        let weight = |echo: Option<Echo>| echo.map_or(0.0, |echo| libm::log1pf(echo.weight));
        let [code_gone, code_left] = self.echoes.map(weight);
        let report = |is_wanted: fn(&&Report) -> bool| {
            libm::log1pf(most(self.reports.iter().filter(is_wanted).map(|report| report.weight)))
        };
        let lost = examination.own_file(at).map_or(0, |(then, now)| {
            self.terms().filter(|term| then.uses(term.id) && !now.uses(term.id)).count()
        });
        let [file, folder] = &self.churns;
        vec![
            (
                "name_declined",
                most(self.terms().filter(|term| term.is_name() || term.is_in_span).map(decline)),
            ),
            ("word_declined", most(self.terms().map(decline))),
            (
                "word_gone",
                most(
                    self.terms()
                        .filter(|term| examination.usage.now.files[term.id] == 0)
                        .map(decline),
                ),
            ),
            ("code_departed", code_gone),
            ("code_only_departed", (code_gone - code_left).max(0.0)),
            ("reported", report(|_| true)),
            ("reported_upheaval", report(|report| report.is_upheaval)),
            ("lost_from_file", size(lost)),
            ("file_commits", size(file.commits.len())),
            ("folder_added", folder.added),
            ("folder_removed", folder.removed),
        ]
    }

    /// What the repository lacks, whether or not it ever had it.
    fn absence(&self, faults: &[Fault]) -> Vec<Signal> {
        let (examination, at) = (self.examination, self.at);
        let (line, names) = (&examination.lines[at], &examination.names[at]);
        let lacked = examination.own_file(at).map_or(0, |(_, now)| {
            self.terms().filter(|term| term.is_name() && !now.mentions(term.id)).count()
        });
        let shared = |fault: &Fault| {
            let named = self.terms().filter(|term| {
                fault.message.split('`').nth(1).is_some_and(|name| name.contains(term.written))
            });
            most(named.map(|term| examination.rarity(at, term.id)))
        };
        vec![
            ("code_standing", self.echoes[1].map_or(0.0, |echo| libm::log1pf(echo.weight))),
            ("strange_name", flag(self.strangers().any(|term| term.is_name()))),
            (
                "strange_share",
                self.strangers().count() as f32 / (self.terms().count() as f32 + 2.0),
            ),
            ("lacked_by_file", flag(lacked > 0)),
            ("unknown_path", flag(self.unknown_paths().next().is_some())),
            (
                "path_elsewhere",
                flag(names.iter().any(|named| matches!(named.found, Found::Elsewhere(_)))),
            ),
            (
                "beside_fault",
                flag(faults.iter().any(|fault| fault.line.abs_diff(line.number) <= 2)),
            ),
            ("shares_fault", most(faults.iter().map(shared))),
        ]
    }

    /// What sort of line it is.
    fn form(&self) -> Vec<Signal> {
        let (examination, at) = (self.examination, self.at);
        let (line, terms) = (&examination.lines[at], &examination.terms[at]);
        let is_box = line.text.contains("[ ]");
        let is_open = line.text.contains(UNBEGUN_MARKS)
            || AWAITED.is_in(&line.worded)
            || OPEN.is_in(&line.worded);
        vec![
            ("length", size(line.folded.split(' ').count())),
            ("standing", flag(STANDING.is_in(&line.worded))),
            (
                "under_standing",
                flag(
                    above(&examination.lines, line)
                        .take(2)
                        .any(|outer| outer.text.len() < 60 && STANDING.is_in(&outer.worded)),
                ),
            ),
            ("lacking", flag(LACKING.is_in(&line.worded) || ABSENT.is_in(&line.worded) || is_box)),
            ("open", flag(is_open)),
            ("count", flag(!counted(line.text).is_empty())),
            (
                "version",
                flag(terms.iter().any(|term| term.is_number() && term.written.contains('.'))),
            ),
            ("names_path", flag(examination.names[at].iter().any(|named| named.path().is_some()))),
            ("names_symbol", flag(terms.iter().any(Term::is_name))),
            ("rule", flag(RULES.begins(&line.worded))),
            ("supposed", flag(SUPPOSED.is_in(&line.worded))),
            ("past", flag(!examination.is_asserted(at))),
            ("item", flag(line.is_item())),
            ("heading", flag(matches!(line.zone, Zone::Heading(_)))),
            ("sample", flag(line.zone == Zone::Sample)),
            ("shell", flag(line.zone == Zone::Shell)),
            ("drawing", flag(line.zone == Zone::Drawing)),
        ]
    }

    fn signals(&self, faults: &[Fault]) -> Vec<Signal> {
        [self.movement(), self.absence(faults), self.form()].concat()
    }

    /// Whether anything that it names has changed, and not merely something that shares a word with it.
    fn has_moved(&self) -> bool {
        let [gone, left] = self.echoes.map(|echo| echo.map_or(0.0, |echo| echo.weight));
        let [file, folder] = &self.churns;
        gone > left.max(1.0)
            || self.terms().any(|term| self.examination.decline(self.at, term) >= 0.4)
            || self.reports.first().is_some_and(|report| report.weight >= 1.0)
            || !file.commits.is_empty()
            || folder.added + folder.removed > 0.0
    }

    fn excerpts(&self) -> Vec<Excerpt> {
        let (examination, at) = (self.examination, self.at);
        let mut excerpts: Vec<Excerpt> = Vec::new();
        let mut add = |Evidence { path, line, text }, heading: String| {
            let text = shorten(&text, LONGEST_EXCERPT).into_owned();
            if excerpts.iter().all(|other| (&other.path, &other.text) != (&path, &text)) {
                excerpts.push(Excerpt { path, line, heading: Some(heading), text });
            }
        };
        let quoted = |Echo { digest, row, .. }: Echo| {
            let text = examination.texts.get(&digest.id).unwrap_or_default();
            quote(
                &digest.path,
                row.number,
                text.lines().nth(row.number as usize - 1).unwrap_or_default(),
            )
        };
        let declined = self
            .terms()
            .map(|term| (examination.decline(at, term), term))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, term)) = declined.filter(|(decline, _)| *decline >= 0.4) {
            let (then, now) = (
                examination.usage.then[examination.era_of[at]].files[term.id],
                examination.usage.now.files[term.id],
            );
            let losses = examination.former_users(at, term.id).filter(|digest| {
                !examination.layout.files.contains_key(&digest.path)
                    || examination
                        .usage
                        .file(
                            &digest.path,
                            examination.layout.files.get(&digest.path).map(String::as_str),
                        )
                        .is_some_and(|now| !now.uses(term.id))
            });
            if let Some(revision) =
                losses.take(1).find_map(|digest| examination.loss(digest, term.id))
            {
                add(
                    revision.cite(),
                    format!("files with `{}`: {then} then, {now} now", term.written),
                );
            }
        }
        let [gone, left] = self.echoes;
        let standing = left.map_or(0.0, |left| left.weight);
        if let Some(gone) = gone.filter(|gone| gone.weight >= standing.max(1.0)) {
            add(
                quoted(gone),
                format!("as of {:.SHORT_ID$}, and gone since", examination.era(at).commit),
            );
        }
        for report in self.reports.iter().take(2).filter(|report| report.weight >= 0.6) {
            add(report.revision.cite(), "a later commit".into());
        }
        for Churn { commits, .. } in self.churns.iter().filter(|churn| !churn.commits.is_empty()) {
            add(
                commits[0].cite(),
                format!("the latest of {} that changed what it names", commits.len()),
            );
        }
        if let lacking @ [_, ..] = &self.lacking()[..] {
            add(quote(".", 1, &lacking.join(", ")), "not found in the repository".into());
        }
        if let Some(left) = left.filter(|left| left.weight >= 1.0) {
            add(quoted(left), "now".into());
        }
        if let Some(latest) =
            examination.era(at).later(&examination.chronicle).next().filter(|_| excerpts.is_empty())
        {
            let Evidence { path, line, text } = latest.cite();
            let later = self.later_commits();
            excerpts.push(Excerpt {
                path,
                line,
                heading: Some(format!("the latest of {later} later commits")),
                text,
            });
        }
        excerpts
    }
}

fn cases<'e>(examination: &'e Examination<'e>, faults: &[Fault]) -> Vec<Case<'e>> {
    let messages = Messages::of(examination);
    let is_open = |at: &usize| {
        let line = &examination.lines[*at];
        line.text.contains(char::is_alphabetic)
            && faults.iter().all(|fault| fault.line != line.number)
    };
    let open = Vec::from_iter((0..examination.lines.len()).filter(is_open));
    parallel::map(examination.threads, &open, LINES_AT_A_TIME, |at| {
        Case::of(examination, *at, &messages)
    })
}

pub(crate) fn doubts(examination: &Examination, faults: &[Fault]) -> Vec<Doubt> {
    let weigh = |case: &Case| {
        let signals = case.signals(faults);
        signals.iter().zip(WEIGHTS).fold(BIAS, |odds, ((_, value), weight)| odds + value * weight)
    };
    let is_confirmed = |case: &Case| examination.baselines[case.at].confirmed.is_some();
    let is_awake = |case: &Case| {
        case.has_moved()
            || !is_confirmed(case)
                && (case.later_commits() >= FEW_COMMITS || !case.lacking().is_empty())
    };
    let cases = cases(examination, faults);
    // Confirming a line must not bring up a less likely one in its place.
    let room = SCREENFUL.saturating_sub(cases.iter().filter(|case| is_confirmed(case)).count());
    let mut awake: Vec<(f32, Case)> =
        cases.into_iter().filter(is_awake).map(|case| (weigh(&case), case)).collect();
    awake.sort_by(|a, b| b.0.total_cmp(&a.0));
    let doubt = |(rank, (odds, case)): (usize, (f32, Case))| {
        let is_likely = odds >= LIKELY || rank < room && odds >= POSSIBLE;
        let excerpts =
            is_likely.then(|| case.excerpts()).filter(|excerpts| !excerpts.is_empty())?;
        Some(Doubt { line: case.at as u32 + 1, odds: (odds * 100.0) as i32, excerpts })
    };
    awake.into_iter().enumerate().filter_map(doubt).collect()
}

impl Examination<'_> {
    /// For fitting: the lines that have a fault, and the signals of the others.
    pub fn signals(&self) -> serde_json::Value {
        let faults = super::faults(self).0;
        let lines: Vec<_> =
            cases(self, &faults).iter().map(|case| (case.at + 1, case.signals(&faults))).collect();
        serde_json::json!({"faults": faults.iter().map(|fault| fault.line).collect::<Vec<_>>(), "lines": lines})
    }
}
