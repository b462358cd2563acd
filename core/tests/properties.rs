//! Rules that must hold for any name and any journal.

use chrono::{DateTime, FixedOffset};
use entry_core::{
    MemoryHost, Timestamp, Zone,
    host::{Environment, ReadHost, Writer},
    ops::{self, CreateRequest, ListRequest},
    slug::file_stem,
    time::{DAY, MINUTE},
};
use proptest::prelude::*;
use unicode_normalization::{UnicodeNormalization, is_nfc};

const START: i64 = 1_772_755_200_000_000; // 2026-03-06, two days before America changes its clocks.

fn names() -> impl Strategy<Value = String> {
    prop_oneof![
        any::<String>(),
        "[a-cA-C é\u{301}हि语🚀./\\\\:_\n-]{0,200}",
        "(?i-u)(con|nul|com1|lpt9|aux)[ .!]{0,2}(md|txt)?",
    ]
}

fn zones() -> impl Strategy<Value = Zone> {
    prop::sample::select(&["UTC", "America/New_York", "Pacific/Kiritimati", "Pacific/Pago_Pago"])
        .prop_map(|name| name.parse().unwrap())
}

fn host(zone: Zone) -> MemoryHost {
    MemoryHost::new(Environment::new(Timestamp::from_micros(START + 30 * DAY), zone))
}

/// Entries at distinct minutes, each by a writer in a zone of their own.
fn writings() -> impl Strategy<Value = Vec<DateTime<FixedOffset>>> {
    let written = |(minute, hours): (i64, i32)| {
        let offset = FixedOffset::east_opt(hours * 3600).unwrap();
        Timestamp::from_micros(START + minute * MINUTE).utc().with_timezone(&offset)
    };
    prop::collection::btree_map(0..12 * 24 * 60_i64, -12..=14, 1..20)
        .prop_map(move |times| times.into_iter().map(written).collect())
}

/// Writes them under names that sort against time, and gives the paths from the oldest on.
fn write_all(host: &MemoryHost, times: &[DateTime<FixedOffset>]) -> Vec<String> {
    let write = |(index, time): (usize, &DateTime<FixedOffset>)| {
        let path = format!("entries/{}/{}.md", time.format("%Y/%m/%d"), 99 - index);
        let text = format!("# Work\n\n**Time:** {}\n", time.format("%H:%M:%S %:z"));
        host.create(&path, text.as_bytes()).unwrap();
        path
    };
    times.iter().enumerate().map(write).collect()
}

fn listed(host: &MemoryHost, request: &ListRequest) -> (Vec<String>, usize) {
    let listing = ops::run(host, request).unwrap();
    (listing.entries.into_iter().rev().map(|entry| entry.path).collect(), listing.omitted)
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_slug_is_visible_portable_and_short(name in names()) {
        let stem = file_stem(&name);
        prop_assert!((1..=120).contains(&stem.len()) && is_nfc(&stem));
        prop_assert!(!stem.starts_with(['.', '-']) && !stem.ends_with('.'));
        let is_forbidden = |c: char| c.is_whitespace() || c.is_control() || r#"<>:"/\|?*"#.contains(c);
        prop_assert!(!stem.contains(is_forbidden));
        let device = stem.split('.').next().unwrap().to_lowercase();
        prop_assert!(!["con", "nul", "com1", "lpt9", "aux"].contains(&device.as_str()));
    }

    #[test]
    fn both_spellings_of_a_letter_give_one_slug(name in names()) {
        prop_assert_eq!(file_stem(&name.nfd().collect::<String>()), file_stem(&name));
    }

    #[test]
    fn ascii_titles_follow_the_old_rule(title in "[a-z]{2}[ -~]{0,40} [ -~]{0,40}[0-9]") {
        let kept: String =
            title.to_lowercase().matches(|c: char| c.is_alphanumeric() || " _-".contains(c)).collect();
        let words: Vec<&str> = kept.split([' ', '_', '-']).filter(|word| !word.is_empty()).collect();
        prop_assert_eq!(file_stem(&title), words.join("-"));
    }

    #[test]
    fn whatever_is_created_is_listed_in_its_day(name in names(), zone in zones()) {
        let host = host(zone);
        let request = CreateRequest { name, title: Some("Title".into()), ..Default::default() };
        let created = ops::run(&host, &request).unwrap();
        let entries = ops::run(&host, &ListRequest::default()).unwrap().entries;
        prop_assert_eq!(entries.len(), 1);
        prop_assert_eq!(&entries[0].path, &created.path);
        prop_assert_eq!(entries[0].time, Some(host.environment().now));
    }

    #[test]
    fn the_order_is_the_order_in_time(times in writings(), zone in zones()) {
        let host = host(zone);
        let paths = write_all(&host, &times);
        prop_assert_eq!(listed(&host, &ListRequest::default()).0, paths);
    }

    #[test]
    fn a_range_and_a_limit_cut_the_order_and_nothing_else(
        times in writings(),
        zone in zones(),
        ends in any::<[prop::sample::Index; 2]>(),
        limit in 1..8_usize,
    ) {
        let host = host(zone);
        let paths = write_all(&host, &times);
        let [a, b] = ends.map(|end| end.index(times.len()));
        let (first, last) = (a.min(b), a.max(b));
        let mut request = ListRequest { limit: Some(limit), ..Default::default() };
        request.filters.since = Some(Timestamp::from(times[first]).into());
        request.clocks.at = Some(Timestamp::from(times[last]).into());
        let omitted = (last + 1 - first).saturating_sub(limit);
        prop_assert_eq!(listed(&host, &request), (paths[first + omitted..=last].to_vec(), omitted));
    }

    #[test]
    fn counters_order_as_numbers_whatever_their_dates(
        days in prop::collection::btree_map(1..1500_u32, prop::option::of(1..29_u32), 1..12),
    ) {
        let host = host(Zone::UTC);
        let mut paths = Vec::new();
        for (number, day) in days {
            let text = day.map(|day| format!("**Date:** 2026-02-{day:02}\n**Time:** 10:00\n"));
            paths.push(format!("entries/build-{number}/log.md"));
            host.create(paths.last().unwrap(), text.unwrap_or_default().as_bytes()).unwrap();
        }
        prop_assert_eq!(listed(&host, &ListRequest::default()).0, paths);
    }
}
