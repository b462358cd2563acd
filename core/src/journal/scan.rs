//! Walking a journal's folder, to find the partition of everything in it.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use super::{
    contents::{Listed, visible_children},
    copies,
    settings::{Journal, LEDGER_FOLDER, Settings},
    stretch::Stretch,
};
use crate::{
    base::{Problem, ProblemKind, limits, text},
    host::{ChildKind, Files},
    markdown::{
        days::{DayHeading, Days},
        defects,
    },
    time::{
        Counter, PartitionId, path_date,
        spelled::{Order, WrittenDate},
        written,
    },
};

pub(super) struct Scan<'a> {
    settings: &'a Settings,
    files: &'a dyn Files,
    journal: &'a Journal,
    /// The folders and the loose files of each partition.
    pub found: BTreeMap<PartitionId, (Vec<String>, Vec<Listed>)>,
    pub problems: Vec<Problem>,
    /// The files whose paths do not settle their day.
    unsettled: Vec<(String, Option<WrittenDate>)>,
    /// The dates in paths that show whether the day or the month comes first.
    ordered: Vec<WrittenDate>,
}

impl<'a> Scan<'a> {
    pub fn of(settings: &'a Settings, files: &'a dyn Files, journal: &'a Journal) -> Self {
        let (found, problems, unsettled, ordered) = Default::default();
        let mut scan = Self { settings, files, journal, found, problems, unsettled, ordered };
        scan.visit(&journal.folder);
        let order = Order::shared_by(&scan.ordered);
        for (path, date) in std::mem::take(&mut scan.unsettled) {
            scan.settle(path, date, order);
        }
        scan
    }

    fn visit(&mut self, folder: &str) {
        let mut children = visible_children(self.files, folder, &mut self.problems);
        // The time of a conflict in a copy's name would put it in another partition than its original.
        if children.iter().any(|(path, _)| copies::may_name_a_conflict(path)) {
            let mut copies = copies::among(
                children
                    .iter()
                    .filter(|(_, kind)| *kind == ChildKind::File)
                    .map(|(path, _)| path.as_str()),
            );
            children
                .retain(|(path, _)| copies.binary_search_by(|copy| copy.path.cmp(path)).is_err());
            self.problems.append(&mut copies);
        }
        let votes = children.iter().filter_map(|(path, _)| path_date::repeats_month(path));
        let names_start_with_month =
            votes.map(|repeats| if repeats { 1 } else { -1 }).sum::<i32>() > 0;
        for (path, kind) in children {
            let inner = self.journal.inner(&path);
            if kind == ChildKind::File {
                let date = path_date::date_in(inner, names_start_with_month);
                let Some(day) = date.as_ref().and_then(|date| date.day(None)) else {
                    self.unsettled.push((path, date));
                    continue;
                };
                self.ordered.extend(date.filter(|date| date.day_first != date.month_first));
                self.add(day, path.into());
            } else if copies::holds_old_versions(inner) {
                self.problems.push(Problem::new(
                    ProblemKind::Backup,
                    &path,
                    1,
                    "holds an editor's backups, so it is not read",
                ));
            } else if !self.belongs_elsewhere(&path) {
                let counter = Counter::of_folder(inner, self.settings.config.by.as_deref());
                let day = || path_date::day_of_standard_folder(inner).map(PartitionId::Day);
                match counter.map(PartitionId::Counter).or_else(day) {
                    Some(partition) => self.found.entry(partition).or_default().0.push(path),
                    None => self.visit(&path),
                }
            }
        }
    }

    fn add(&mut self, day: NaiveDate, file: Listed) {
        self.found.entry(PartitionId::Day(day)).or_default().1.push(file);
    }

    fn belongs_elsewhere(&self, folder: &str) -> bool {
        self.journal.inner(folder) == LEDGER_FOLDER
            || self.settings.journals.iter().any(|other| other.folder == folder)
    }

    /// Dates a file by its text, or by the order of day and month in other paths.
    fn settle(&mut self, path: String, date: Option<WrittenDate>, order: Option<Order>) {
        let inner = self.journal.inner(&path);
        if let Some(impossible) = written::dates(inner).next().filter(|found| found.day.is_none()) {
            let message = WrittenDate::certain(impossible.span, None).doubt(inner);
            self.problems.push(Problem::new(ProblemKind::ImpossibleDate, &path, 1, message));
        }
        let bytes = match self.files.read(&path, limits::ENTRY) {
            Ok(bytes) => bytes.unwrap_or_default(),
            Err(error) => return self.problems.push(Problem::unreadable(&path, error)),
        };
        let text = defects::decode(&bytes, &path, &mut self.problems);
        let text = text::normalize_lines(&text);
        let mut ambiguous_headings = Vec::new();
        let mut days = Days::of(&text, &path, self.settings.zone, order, &mut ambiguous_headings);
        if let Some(date) = &date {
            // As a stretch, it has its day in the key by which it is cached.
            let day = days.header.or_else(|| date.day(order));
            days.headings = Vec::from_iter(day.map(|day| DayHeading { day, line: 1, text: None }));
        } else {
            self.problems.append(&mut ambiguous_headings);
        }
        let whole = days.header.or_else(|| path_date::week_in(inner));
        if !days.headings.is_empty() {
            for (day, stretch) in Stretch::cut(&text, days) {
                self.add(day, Listed { path: path.clone(), stretch: Some(stretch.into()) });
            }
        } else if let Some(day) = whole {
            self.add(day, path.into());
        } else if let Some(date) = date {
            self.problems.push(Problem::new(
                ProblemKind::AmbiguousDate,
                &path,
                1,
                date.doubt(inner),
            ));
        } else if self.problems.last().is_none_or(|last| last.path != path || !last.damage) {
            let message = "has no date in its path, header or headings, so it is not an entry";
            self.problems.push(Problem::new(ProblemKind::Undated, &path, 1, message));
        }
    }
}
