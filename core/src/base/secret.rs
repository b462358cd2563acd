//! Well-known kinds of credential. Their shapes are those of the rules of gitleaks.

use std::{borrow::Cow, ops::Range};

use memchr::memmem;

use super::{
    arrange::Arrange,
    error::{Code, Error, Result},
};

pub(crate) const MASK: &str = "[redacted]";
/// No token is shorter, so only every so-manieth byte of a text need be looked at.
const SHORTEST: usize = 20;

/// The kind, its prefixes, and the fewest characters that follow one.
#[rustfmt::skip]
const TOKENS: &[(&str, &[&str], usize)] = &[
    ("a GitHub token", &["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"], 36),
    ("a GitLab token", &["glpat-", "gldt-", "glrt-", "glptt-"], 20),
    ("an Anthropic key", &["sk-ant-"], 32),
    ("an OpenAI key", &["sk-proj-", "sk-svcacct-", "sk-admin-", "sk-or-v1-"], 32),
    ("an API key", &["sk-"], 32),
    ("a Stripe key", &["sk_live_", "rk_live_", "sk_test_", "rk_test_", "whsec_"], 20),
    ("an AWS access key", &["AKIA", "ASIA", "ABIA", "ACCA"], 16),
    ("a Google credential", &["AIza", "GOCSPX-", "ya29."], 28),
    ("a Slack token", &["xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xoxe-", "xapp-"], 20),
    ("an npm token", &["npm_"], 36),
    ("a PyPI token", &["pypi-AgE"], 50),
    ("a Hugging Face token", &["hf_"], 34),
    ("a SendGrid key", &["SG."], 66),
    ("a DigitalOcean token", &["dop_v1_", "doo_v1_", "dor_v1_"], 64),
    ("a Shopify token", &["shpat_", "shpss_", "shpca_", "shppa_"], 32),
    ("a Supabase token", &["sbp_", "sb_secret_"], 30),
    ("a Vault token", &["hvs.", "hvb."], 24),
    ("a Grafana token", &["glsa_", "glc_"], 32),
    ("a service's key", &["gsk_", "pplx-", "xai-", "lin_api_", "dapi", "PMAK-", "sntryu_", "dp.pt.", "tskey-", "dckr_pat_", "ntn_"], 27),
    ("an age key", &["AGE-SECRET-KEY-1"], 58),
    ("a JSON Web Token", &["eyJ"], 50),
];

/// Stand where a password would in an example.
#[rustfmt::skip]
const PLACEHOLDERS: [&str; 14] = [
    "pass", "pwd", "secret", "example", "changeme", "xxx", "your", "redacted", "postgres", "test", "token", "admin", "dummy", "local",
];

pub(crate) struct Secret {
    pub kind: &'static str,
    pub span: Range<usize>,
}

fn is_token_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}

/// Whether it could have been drawn at random, as `xxxx…` and `some-long-name` could not.
fn looks_random(body: &str) -> bool {
    let mut distinct = [false; 256];
    body.bytes().for_each(|byte| distinct[usize::from(byte)] = true);
    let longest_piece = body.split(['-', '_', '.']).map(str::len).max().unwrap_or(0);
    let has_capital_or_digit =
        body.contains(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit());
    distinct.iter().filter(|seen| **seen).count() >= 8
        && longest_piece >= body.len().min(60) / 4
        && has_capital_or_digit
        && !body.contains("EXAMPLE")
}

/// The token that starts a run of token characters.
fn token(run: &str) -> Option<&'static str> {
    TOKENS.iter().find_map(|(kind, prefixes, fewest)| {
        let (prefix, body) =
            prefixes.iter().find_map(|prefix| Some((*prefix, run.strip_prefix(prefix)?)))?;
        let has_its_shape = match prefix {
            "AKIA" | "ASIA" | "ABIA" | "ACCA" => {
                body.len() == *fewest
                    && !body.contains(|c: char| !c.is_ascii_uppercase() && !c.is_ascii_digit())
            }
            "eyJ" => body.contains(".eyJ") && body.matches('.').count() == 2,
            "sk-" | "hf_" | "npm_" | "dapi" | "xai-" => {
                body.bytes().take(*fewest).all(|byte| byte.is_ascii_alphanumeric())
            }
            _ => true,
        };
        (body.len() >= *fewest && has_its_shape && looks_random(body)).then_some(*kind)
    })
}

fn tokens(text: &str, found: &mut Vec<Secret>) {
    /// How far into a run, such as `OLD_KEY_sk-…`, a token may start.
    const LEAD: usize = 64;
    let (bytes, mut at) = (text.as_bytes(), SHORTEST - 1);
    while at < bytes.len() {
        if !is_token_byte(&bytes[at]) {
            at += SHORTEST;
            continue;
        }
        let start = at - bytes[..at].iter().rev().take_while(|byte| is_token_byte(byte)).count();
        let end = at + bytes[at..].iter().take_while(|byte| is_token_byte(byte)).count();
        let run = text[start..end].trim_end_matches('.');
        // In JSON, a line break before a token is `\n`.
        let may_start = |offset: &usize| {
            *offset == 0
                || !bytes[start + offset - 1].is_ascii_alphanumeric()
                || (*offset == 1 && text[..start].ends_with('\\'))
        };
        let mut offsets = (0..(run.len() + 1).saturating_sub(SHORTEST).min(LEAD)).filter(may_start);
        found.extend(offsets.find_map(|offset| {
            Some(Secret { kind: token(&run[offset..])?, span: start + offset..start + run.len() })
        }));
        at = end + SHORTEST;
    }
}

fn passwords_in_addresses(text: &str, found: &mut Vec<Secret>) {
    for start in memmem::find_iter(text.as_bytes(), "://").map(|at| at + 3) {
        let rest = &text[start..text.floor_char_boundary(start + 256)];
        let authority = rest
            .split(|c: char| c.is_whitespace() || "/\"'`\\".contains(c))
            .next()
            .unwrap_or_default();
        let Some((user, password)) =
            authority.rsplit_once('@').and_then(|(login, _)| login.split_once(':'))
        else {
            continue;
        };
        let is_placeholder = password.contains(['<', '{', '[', '$', '*', '…', '('])
            || password.contains("...")
            || PLACEHOLDERS.iter().any(|word| password.to_lowercase().contains(word));
        if password.len() >= 8
            && password != user
            && password.contains(|c: char| c.is_ascii_digit())
            && !is_placeholder
        {
            let start = start + user.len() + 1;
            found.push(Secret {
                kind: "a password in an address",
                span: start..start + password.len(),
            });
        }
    }
}

fn private_keys(text: &str, found: &mut Vec<Secret>) {
    const MARK: &str = "PRIVATE KEY-----";
    for start in memmem::find_iter(text.as_bytes(), MARK).map(|at| at + MARK.len()) {
        let is_begin = text[..start - MARK.len()]
            .rsplit("-----")
            .next()
            .is_some_and(|name| name.starts_with("BEGIN"));
        let is_body =
            |c: char| c.is_ascii_alphanumeric() || c.is_ascii_whitespace() || "+/=\\".contains(c);
        let rest = &text[start..];
        let body = rest[..rest.find(|c| !is_body(c)).unwrap_or(rest.len())].trim_end_matches('\\');
        let last_line = body.rfind(|c: char| !c.is_ascii_whitespace()).map_or(0, |last| last + 1);
        if is_begin && body.split_ascii_whitespace().next().is_some_and(|line| line.len() >= 40) {
            found.push(Secret { kind: "a private key", span: start..start + last_line });
        }
    }
}

/// The credentials in a text, in order, none inside another.
pub(crate) fn find(text: &str) -> Vec<Secret> {
    let mut found = Vec::new();
    tokens(text, &mut found);
    passwords_in_addresses(text, &mut found);
    private_keys(text, &mut found);
    found.arrange_by_key(|secret| secret.span.start);
    found.dedup_by(|later, earlier| {
        let overlaps = later.span.start < earlier.span.end;
        earlier.span.end =
            if overlaps { earlier.span.end.max(later.span.end) } else { earlier.span.end };
        overlaps
    });
    found
}

/// The text without its credentials. Line numbers stay.
pub(crate) fn mask(text: &str) -> Cow<'_, str> {
    let (mut masked, mut end) = (String::new(), 0);
    for Secret { span, .. } in find(text) {
        masked.extend(
            [&text[end..span.start], MASK].into_iter().chain(text[span.clone()].matches('\n')),
        );
        end = span.end;
    }
    if end == 0 { text.into() } else { (masked + &text[end..]).into() }
}

/// Refuses a text that is to be stored if it holds a credential.
pub(crate) fn refuse(text: &str) -> Result<()> {
    let Some(Secret { kind, .. }) = find(text).into_iter().next() else { return Ok(()) };
    Err(Error::new(Code::Secret, format!("this seems to hold {kind}, which git would share, so nothing was written"))
        .hint("Record where the secret is kept, and not its value. If it is none, `create`, `fact set` and `fact import` take --allow-secret."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn made_up(length: usize) -> String {
        "Q7mZ2kR9wX4".chars().cycle().take(length).collect()
    }

    #[test]
    fn a_token_is_masked_at_any_offset_and_its_surroundings_stay() {
        let aws = format!("{}{}", "AKIA", made_up(16).to_uppercase());
        for token in [format!("ghp_{}", made_up(36)), format!("sk-ant-api03-{}", made_up(40)), aws]
        {
            for (before, after) in
                [("", ""), ("KEY=", "."), ("密钥", "。"), ("\"a\\n", "\""), ("OLD_KEY_", " b")]
            {
                for padding in 0..SHORTEST {
                    let before = " ".repeat(padding) + before;
                    assert_eq!(
                        mask(&format!("{before}{token}{after}")),
                        format!("{before}{MASK}{after}")
                    );
                }
            }
        }
    }

    #[test]
    fn a_password_and_a_private_key_are_masked_and_lines_keep_their_numbers() {
        assert_eq!(
            mask(&format!("postgres://app:{}@db/app", made_up(12))),
            "postgres://app:[redacted]@db/app"
        );
        let [begin, end] = ["BEGIN", "END"].map(|edge| format!("-----{edge} RSA PRIVATE KEY-----"));
        let key = format!("{begin}\n{0}\n{0}\n{end}\n", made_up(64));
        assert_eq!(mask(&key), format!("{begin}{MASK}\n\n\n{end}\n"));
    }

    #[test]
    fn hashes_names_and_placeholders_are_no_secrets() {
        for text in [
            "commit 5f0c1d9e8a7b6c5d4e3f2a1b0c9d8e7f6a5b4c3d and 123e4567-e89b-12d3-a456-426614174000",
            &format!("ghp_{}", "x".repeat(36)),
            "task-2026-07-20-rotate-the-keys-before-the-Release and sk-learn-pipeline-with-cross-validation-v2",
            "postgres://user:password123@localhost and https://example.com:8080/a@b",
            "A file that starts with -----BEGIN PRIVATE KEY----- is a key",
        ] {
            assert!(find(text).is_empty(), "{text}");
        }
    }
}
