//! Running the command that judges a review.

use std::{env, process::Command, time::Duration};

use entry_core::{
    Code, Error, Result,
    ops::{RecordVerdictsRequest, ReviewRequest},
};

use crate::{args::ReviewCommand, session::Session};

const VARIABLE: &str = "ENTRY_JUDGE";

pub fn review(
    session: &Session,
    ReviewCommand { request, judge, timeout }: ReviewCommand,
) -> Result<u8> {
    let only_looks =
        request.prompt || request.clocks.at.is_some() || request.clocks.known_at.is_some();
    let judge = judge.or_else(|| env::var(VARIABLE).ok().filter(|_| !only_looks));
    let Some(judge) = judge.filter(|judge| !judge.trim().is_empty()) else {
        return session.run(&request);
    };
    let Some(question) =
        session.answer(&ReviewRequest { prompt: true, ..request.clone() })?.question
    else {
        return session.run(&request);
    };
    let reply = run(&judge, question.prompt, Duration::from_secs(timeout)).map_err(|cause| {
        Error::new(Code::JudgeFailed, format!("the judge {cause}, so nothing was recorded"))
            .hint("If it needs longer, raise --timeout.")
    })?;
    session.run(&RecordVerdictsRequest { reply, asked: question.asked, name: name_of(&judge) })
}

/// The command as marks name it, which git will share: up to anything that could lead to a credential.
fn name_of(command: &str) -> String {
    let is_public = |word: &&str| {
        let word = word.to_lowercase();
        !word.contains(['=', '@', '"', '\''])
            && word.len() < 200
            && !["key", "token", "secret", "pass", "auth", "bearer", "sk-"]
                .iter()
                .any(|hint| word.rsplit('/').next().is_some_and(|name| name.contains(hint)))
    };
    let words =
        command.split_whitespace().skip_while(|word| word.contains('=')).take_while(is_public);
    // The folders of a path are this machine's.
    let names: Vec<&str> = words
        .map(
            |word| {
                if word.starts_with('/') { word.rsplit('/').next().unwrap_or(word) } else { word }
            },
        )
        .collect();
    if names.is_empty() { "command".to_owned() } else { names.join(" ") }
}

/// Its reply, or what went wrong.
fn run(command: &str, prompt: String, timeout: Duration) -> Result<String, String> {
    let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
    let mut shell = Command::new(shell);
    // An agent that is the judge may run `entry review` itself.
    entry_store::output_of(shell.args([flag, command]).env_remove(VARIABLE), prompt, timeout)
}
