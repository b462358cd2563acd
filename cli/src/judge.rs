//! Running the command that judges follow-ups or suspects.

use std::{env, process::Command, time::Duration};

use entry_core::{
    Clocks, Code, Error, Question, Result,
    ops::{Audit, AuditRequest, RecordVerdictsRequest, ReviewRequest},
};

use crate::{
    args::{Judging, ReviewCommand},
    session::Session,
};

const VARIABLE: &str = "ENTRY_JUDGE";

impl Judging {
    /// The variable counts only where a judge may be meant.
    fn command(&self, may_be_meant: bool, clocks: &Clocks) -> Option<String> {
        let is_present = clocks.at.is_none() && clocks.known_at.is_none();
        let judge = self
            .judge
            .clone()
            .or_else(|| env::var(VARIABLE).ok().filter(|_| may_be_meant && is_present));
        judge.filter(|judge| !judge.trim().is_empty())
    }

    fn ask(&self, judge: &str, prompt: String) -> Result<String> {
        run(judge, prompt, Duration::from_secs(self.timeout)).map_err(|cause| {
            Error::new(Code::JudgeFailed, format!("the judge {cause}, so nothing was recorded"))
                .hint("If it needs longer, raise --timeout.")
        })
    }
}

pub fn review(session: &Session, ReviewCommand { request, judging }: ReviewCommand) -> Result<u8> {
    let Some(judge) = judging.command(!request.prompt, &request.clocks) else {
        return session.run(&request);
    };
    let asking = ReviewRequest { prompt: true, ..request.clone() };
    let Some(Question { prompt, asked }) = session.answer(&asking)?.question else {
        return session.run(&request);
    };
    let reply = judging.ask(&judge, prompt)?;
    session.run(&RecordVerdictsRequest { reply, asked, name: name_of(&judge) })
}

pub fn audit(session: &Session, request: AuditRequest, judging: &Judging) -> Result<Audit> {
    let may_be_meant = request.review && !request.prompt && request.confirm.is_empty();
    let Some(judge) = judging.command(may_be_meant, &request.clocks) else {
        return session.answer(&request);
    };
    let asking = AuditRequest { prompt: true, ..request.clone() };
    let Some(Question { prompt, asked }) = session.answer(&asking)?.question else {
        return session.answer(&request);
    };
    let (reply, name) = (Some(judging.ask(&judge, prompt)?), Some(name_of(&judge)));
    session.answer(&AuditRequest { reply, asked, name, ..request })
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
