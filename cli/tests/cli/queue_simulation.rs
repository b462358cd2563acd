//! Sixteen agents in four clones work through two hundred items, with kills and an outage.
//!
//! The remote's history is the one order of all marks, so the rules are checked against it.

use std::{
    collections::{HashMap, HashSet},
    fs,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::{
    queue::add,
    queue_remote::clones_of,
    sandbox::{Sandbox, column},
};

const ITEMS: usize = 200;
const STEPS: usize = 150;
const LEASE: &str = "20s";
/// Only a guard against a queue that is stuck.
const PATIENCE: Duration = Duration::from_secs(900);

/// A spec and some tasks. Gives for each id those that it needs.
fn plan(project: &Sandbox, rng: &mut fastrand::Rng) -> HashMap<String, Vec<String>> {
    let needs: Vec<Vec<usize>> = (0..ITEMS)
        .map(|item| (0..rng.usize(0..3).min(item)).map(|_| rng.usize(..item)).collect())
        .collect();
    let step = |(item, needs): (usize, &Vec<usize>)| {
        let needs: String = needs.iter().map(|needed| format!(" (needs {})", needed + 1)).collect();
        format!("{}. Build part-{item}{needs}\n", item + 1)
    };
    let spec: String = needs[..STEPS].iter().enumerate().map(step).collect();
    let created = project.json(&["create", "Spec", "--kind", "spec", "-c", &spec]);
    let mut ids = column(&created["follow_ups"], "id");
    for (item, needs) in needs.iter().enumerate().skip(STEPS) {
        let options: Vec<&str> =
            needs.iter().flat_map(|needed| ["--after", &ids[*needed]]).collect();
        ids.push(add(project, &format!("Build part-{item}"), &options));
    }
    let named = |needs: &Vec<usize>| needs.iter().map(|needed| ids[*needed].clone()).collect();
    ids.iter().cloned().zip(needs.iter().map(named)).collect()
}

#[derive(Default)]
struct Tally {
    /// Each claim that an agent was told of: the item, and the end of its lease.
    handed: Mutex<Vec<(String, String)>>,
    finished: Mutex<HashSet<String>>,
    kills: AtomicUsize,
    refusals: AtomicUsize,
}

impl Tally {
    fn finished(&self) -> usize {
        self.finished.lock().unwrap().len()
    }

    /// The answer, unless the command is killed or the remote is away.
    fn call(&self, agent: &Sandbox, rng: &mut fastrand::Rng, arguments: &[&str]) -> Option<Value> {
        let mut child = agent.command(&[arguments, &["--json"]].concat()).spawn().unwrap();
        if rng.usize(..12) == 0 {
            thread::sleep(Duration::from_millis(rng.u64(..1500)));
            child.kill().unwrap();
        }
        let output = child.wait_with_output().unwrap();
        if output.status.code().is_none() {
            self.kills.fetch_add(1, Relaxed);
            return None;
        }
        let answer = agent.finished(output).json();
        let Some(error) = answer.get("error") else { return Some(answer) };
        assert_eq!(error["code"], "unreachable", "{error}");
        self.refusals.fetch_add(1, Relaxed);
        None
    }

    fn work(&self, agent: &Sandbox, seed: u64) {
        let (mut rng, started) = (fastrand::Rng::with_seed(seed), Instant::now());
        while self.finished() < ITEMS && started.elapsed() < PATIENCE {
            let answer = self.call(agent, &mut rng, &["next", "--claim", "--for", LEASE]);
            let Some(item) = answer.as_ref().and_then(|answer| answer["items"].get(0)) else {
                thread::sleep(Duration::from_secs(2));
                continue;
            };
            let [id, until] = [&item["id"], &item["claim"]["until"]]
                .map(|text| text.as_str().unwrap().to_owned());
            self.handed.lock().unwrap().push((id.clone(), until));
            // An agent that is killed here says so again, as one would that kept its notes.
            while self.call(agent, &mut rng, &["done", &id]).is_none() {}
            self.finished.lock().unwrap().insert(id);
        }
    }
}

#[test]
fn every_item_is_done_once_it_can_be_and_never_held_twice() {
    let project = Sandbox::repository().real_clock();
    let needs = plan(&project, &mut fastrand::Rng::with_seed(18));
    assert_eq!(needs.len(), ITEMS);
    let clones: [Sandbox; 4] = clones_of(&project);
    let agent = |number: usize| {
        let folder = format!("../tree-{number}");
        clones[number % 4].git(&["worktree", "add", &folder]);
        project.cd(&folder).env("ENTRY_AGENT", &format!("agent-{number}"))
    };
    let (agents, tally): (Vec<Sandbox>, _) = ((0..16).map(agent).collect(), &Tally::default());
    thread::scope(|scope| {
        let workers: Vec<_> = (0..)
            .zip(&agents)
            .map(|(seed, agent)| scope.spawn(move || tally.work(agent, seed)))
            .collect();
        let wait_until = |is_time: &dyn Fn() -> bool| {
            while !is_time() && !workers.iter().any(|worker| worker.is_finished()) {
                thread::sleep(Duration::from_millis(20));
            }
        };
        wait_until(&|| tally.finished() > ITEMS / 3);
        fs::rename(project.path("../hub"), project.path("../away")).unwrap();
        wait_until(&|| tally.refusals.load(Relaxed) >= 20);
        fs::rename(project.path("../away"), project.path("../hub")).unwrap();
    });
    assert!(tally.kills.load(Relaxed) > 0 && tally.refusals.load(Relaxed) >= 20);
    for clone in clones.iter().chain(&clones) {
        clone.ok(&["sync"]);
    }
    assert!(agents.iter().all(|agent| column(&agent.items(&[]), "id").is_empty()));

    let log =
        project.cd("../hub").git(&["log", "--reverse", "--format=", "--patch", "refs/entry/marks"]);
    let marks =
        log.lines().filter_map(|line| serde_json::from_str::<Value>(line.strip_prefix('+')?).ok());
    let (mut done, mut leases) = (HashSet::new(), HashMap::<String, Vec<String>>::new());
    for mark in marks {
        let text = |field: &str| mark[field].as_str().unwrap_or_default().to_owned();
        if mark["op"] == "done" {
            done.insert(text("key"));
        } else if mark["op"] == "claim" {
            assert!(!done.contains(&text("key")), "handed out after it was done: {mark}");
            let earlier = leases.entry(text("key")).or_default();
            assert!(earlier.iter().all(|until| *until <= text("from")), "held twice: {mark}");
            earlier.push(text("to"));
            assert!(
                needs[&text("key")].iter().all(|id| done.contains(id)),
                "started too early: {mark}"
            );
        }
    }
    assert_eq!(done.len(), ITEMS);
    assert!(tally.handed.lock().unwrap().iter().all(|(id, until)| leases[id].contains(until)));
}
