//! A case: files, a clock, and the calls to make on them.

use std::{collections::BTreeMap, fs, path::Path};

use entry_core::{Timestamp, time::SECOND};
use serde::Deserialize;

pub type Files = BTreeMap<String, String>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    #[serde(skip)]
    pub name: String,
    /// When the files arrived. Each step comes a second after the last, unless it sets the clock.
    pub clock: Timestamp,
    pub timezone: String,
    #[serde(default)]
    pub bare: bool,
    /// With any, the project is a git repository, and the browser opens its bundle.
    #[serde(default)]
    pub commits: Vec<Commit>,
    /// Not committed.
    #[serde(default)]
    pub files: Files,
    pub steps: Vec<Step>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Commit {
    pub clock: Timestamp,
    #[serde(default)]
    pub files: Files,
    #[serde(default)]
    pub removed: Vec<String>,
    pub message: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub call: String,
    /// JSON. A field `"$2/items/0/id"`, alone or as a list of one, stands for that part of the
    /// second step's answer.
    #[serde(default = "empty_request")]
    pub request: String,
    pub clock: Option<Timestamp>,
    /// The code of the error that the call must give.
    pub error: Option<String>,
    /// JSON that the answer must hold, by JSON pointer. Refreshing a snapshot leaves it standing.
    #[serde(default)]
    pub expect: BTreeMap<String, String>,
}

fn empty_request() -> String {
    "{}".into()
}

impl Case {
    pub fn all() -> Vec<Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases");
        let mut paths: Vec<_> =
            fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
        paths.sort();
        paths.iter().map(|path| Self::read(path)).collect()
    }

    fn read(path: &Path) -> Self {
        let case: Self = toml::from_str(&fs::read_to_string(path).unwrap())
            .unwrap_or_else(|cause| panic!("{}: {cause}", path.display()));
        Self { name: path.file_stem().unwrap().to_string_lossy().into(), ..case }
    }

    /// The time of each step.
    pub fn clocks(&self) -> Vec<Timestamp> {
        let tick = |clock: &mut Timestamp, step: &Step| {
            *clock = step.clock.unwrap_or(clock.plus(SECOND));
            Some(*clock)
        };
        self.steps.iter().scan(self.clock, tick).collect()
    }
}
