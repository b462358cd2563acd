//! Reading the rows of an import from CSV or JSON Lines, as people really save them.

use std::borrow::Cow;

use super::export::unguard;
use crate::base::{
    Code, Error, Json, Result,
    json::{self, Text},
    text,
};

/// How far down a CSV file its header may stand, below a title or notes.
const HEADER_SEARCH: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    Key,
    Value,
    ValueType,
    ValidFrom,
    ValidTo,
    Source,
    SourceHash,
    Agent,
    RecordedAt,
    KnownFrom,
    KnownTo,
    /// What an export holds and an import works out again.
    Derived,
}

impl Column {
    fn named(name: &str) -> Result<Option<Self>> {
        let known = |name: &str| {
            Some(match name {
                "key" => Self::Key,
                "value" => Self::Value,
                "value_type" | "valuetype" => Self::ValueType,
                "valid_from" | "validfrom" | "from" => Self::ValidFrom,
                "valid_to" | "validto" | "to" => Self::ValidTo,
                "source" => Self::Source,
                "source_hash" | "sourcehash" => Self::SourceHash,
                "agent" => Self::Agent,
                "recorded_at" | "recordedat" => Self::RecordedAt,
                "known_from" | "knownfrom" => Self::KnownFrom,
                "known_to" | "knownto" => Self::KnownTo,
                "id" | "contested" | "rivals" => Self::Derived,
                _ => return None,
            })
        };
        match known(name).or_else(|| known(&text::fold(name).replace(' ', ""))) {
            // Ignoring a misspelt date column would silently date every row now.
            None if text::fold(name).starts_with("valid") => {
                Err(Error::invalid_input(format!("the column `{name}` is not known"))
                    .hint("The time columns are valid_from and valid_to."))
            }
            column => Ok(column),
        }
    }
}

pub(super) struct Row<'a> {
    pub line: usize,
    pub value: Option<Json>,
    cells: [Option<Cow<'a, str>>; Column::Derived as usize + 1],
}

impl<'a> Row<'a> {
    fn new(line: usize) -> Self {
        Self { line, value: None, cells: Default::default() }
    }

    /// `None` for an empty cell.
    pub fn cell(&self, column: Column) -> Option<&str> {
        self.cells[column as usize].as_deref().map(str::trim).filter(|cell| !cell.is_empty())
    }
}

pub(super) fn at_line(line: usize) -> impl Fn(Error) -> Error {
    move |error| Error {
        code: if error.code.is_usage() { Code::InvalidInput } else { error.code },
        ..error.within(format!("line {line}"))
    }
}

/// Hands each row to `take`, and gives the names of the columns that mean nothing here.
pub(super) fn read(source: &str, take: &mut dyn FnMut(Row) -> Result<()>) -> Result<Vec<String>> {
    let source = source.trim_start_matches('\u{feff}');
    let mut ignored = Vec::new();
    match source.trim_start().chars().next() {
        None => {}
        Some('{') => json_lines(source, &mut ignored, take)?,
        Some('[') => {
            return Err(Error::invalid_input("this is a JSON array, not JSON Lines")
                .hint("Put one object on each line, as `jq -c '.[]'` does."));
        }
        Some(_) => csv_rows(source, &mut ignored, take)?,
    }
    Ok(ignored)
}

fn json_lines(
    source: &str,
    ignored: &mut Vec<String>,
    take: &mut dyn FnMut(Row) -> Result<()>,
) -> Result<()> {
    for (number, line) in (1..).zip(source.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        json_row(number, line, ignored).and_then(&mut *take).map_err(at_line(number))?;
    }
    Ok(())
}

fn json_row<'a>(number: usize, line: &'a str, ignored: &mut Vec<String>) -> Result<Row<'a>> {
    let fields = json::members(line).map_err(|cause| {
        let (cause, column) = (json::without_position(&cause), cause.column());
        Error::invalid_input(format!("not one JSON object: {cause} at column {column}"))
    })?;
    let mut row = Row::new(number);
    for (name, raw) in fields {
        match Column::named(&name)? {
            Some(Column::Value) => row.value = Some(Json::from_raw(raw)?),
            Some(Column::Derived) => {}
            Some(column) => {
                let text: Option<Text> = serde_json::from_str(raw.get())
                    .map_err(|_| Error::invalid_input(format!("`{name}` must be text or null")))?;
                row.cells[column as usize] = text.map(|text| text.0);
            }
            None if ignored.len() < HEADER_SEARCH
                && !ignored.iter().any(|other| *other == name) =>
            {
                ignored.push(name.into_owned())
            }
            None => {}
        }
    }
    Ok(row)
}

fn csv_reader(source: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(source.as_bytes())
}

/// The header's line number and offset, and the delimiter that makes it one.
fn find_header(source: &str) -> Result<(usize, usize, u8)> {
    let mut offset = 0;
    for (index, line) in source.split_inclusive('\n').take(HEADER_SEARCH).enumerate() {
        let is_header = |delimiter: &u8| {
            let names = csv_reader(line, *delimiter)
                .into_records()
                .next()
                .and_then(Result::ok)
                .unwrap_or_default();
            [Column::Key, Column::Value]
                .iter()
                .all(|wanted| names.iter().any(|name| Column::named(name) == Ok(Some(*wanted))))
        };
        if let Some(delimiter) = b",;\t|".iter().copied().find(is_header) {
            return Ok((index + 1, offset, delimiter));
        }
        offset += line.len();
    }
    Err(Error::invalid_input("line 1: there is no header with the columns `key` and `value`")
        .hint("Start the file with: key,value,valid_from,valid_to,source"))
}

fn csv_rows(
    source: &str,
    ignored: &mut Vec<String>,
    take: &mut dyn FnMut(Row) -> Result<()>,
) -> Result<()> {
    let source =
        if source.contains('\n') { Cow::Borrowed(source) } else { text::normalize_lines(source) };
    let (header_line, offset, delimiter) = find_header(&source)?;
    let source = &source[offset..];
    let mut reader = csv_reader(source, delimiter);
    let mut record = csv::StringRecord::new();
    let mut header: Option<Header> = None;
    let (mut line, mut counted) = (header_line, 0);
    while reader
        .read_record(&mut record)
        .map_err(|cause| Error::invalid_input(cause.to_string()))?
    {
        let raw = &source[record.position().map_or(0, |position| position.byte() as usize)
            ..reader.position().byte() as usize];
        let start = reader.position().byte() as usize - raw.trim_start_matches(['\r', '\n']).len();
        line += memchr::memchr_iter(b'\n', &source.as_bytes()[counted..start]).count();
        counted = start;
        // The CSV reader would take the rest of the file into the cell.
        if raw.trim().contains('\n') && memchr::memchr_iter(b'"', raw.as_bytes()).count() % 2 == 1 {
            return Err(at_line(line)(Error::invalid_input("a quote is opened and never closed")));
        }
        match &header {
            None => header = Some(Header::of(&record, ignored).map_err(at_line(line))?),
            Some(header)
                if record.iter().all(|cell| cell.trim().is_empty()) || record == header.names => {}
            Some(header) => {
                header.row(line, &record).and_then(&mut *take).map_err(at_line(line))?
            }
        }
    }
    Ok(())
}

struct Header {
    names: csv::StringRecord,
    columns: Vec<Option<Column>>,
    /// Whether its writer puts spaces around cells, so that they are no part of a value.
    is_spaced: bool,
}

impl Header {
    fn of(names: &csv::StringRecord, ignored: &mut Vec<String>) -> Result<Self> {
        let mut columns = Vec::new();
        for name in names {
            let column = Column::named(name)?;
            if column.is_some_and(|column| column != Column::Derived) && columns.contains(&column) {
                return Err(Error::invalid_input(format!("the column `{name}` is there twice")));
            }
            ignored.extend(
                (column.is_none() && !name.trim().is_empty()).then(|| name.trim().to_owned()),
            );
            columns.push(column);
        }
        Ok(Self {
            columns,
            is_spaced: names.iter().any(|name| name != name.trim()),
            names: names.clone(),
        })
    }

    fn row<'r>(&self, line: usize, record: &'r csv::StringRecord) -> Result<Row<'r>> {
        if record.iter().skip(self.columns.len()).any(|cell| !cell.trim().is_empty()) {
            let message =
                format!("it has {} cells, and the header has {}", record.len(), self.columns.len());
            return Err(Error::invalid_input(message)
                .hint("Put a value that holds the delimiter in double quotes."));
        }
        let is_export = self.columns.contains(&Some(Column::ValueType));
        let mut row = Row::new(line);
        for (column, cell) in self.columns.iter().zip(record) {
            let cell = if is_export {
                unguard(cell)
            } else if self.is_spaced {
                cell.trim()
            } else {
                cell
            };
            if let Some(column) = column {
                row.cells[*column as usize] = Some(if is_export || !cell.contains('\r') {
                    cell.into()
                } else {
                    text::normalize_lines(cell)
                });
            }
        }
        let value = row.cells[Column::Value as usize].as_deref().unwrap_or_default();
        row.value = match row.cell(Column::ValueType) {
            Some("json") => Some(Json::parse(value)?),
            Some("text") => Some(Json::text(value)),
            Some(other) => {
                return Err(Error::invalid_input(format!(
                    "value_type must be text or json, not `{other}`"
                )));
            }
            None => (!value.trim().is_empty()).then(|| Json::text(value)),
        };
        Ok(row)
    }
}
