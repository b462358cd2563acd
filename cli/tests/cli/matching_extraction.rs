//! Which lines are follow-ups, and which of them are one task written again.

use crate::sandbox::{Sandbox, column};

/// The rows of `entry next` for one entry a day, up to today.
fn listed(days: &[&str]) -> Vec<String> {
    let project = Sandbox::new();
    for (day, text) in (21 - days.len()..).zip(days) {
        project.write(&format!("entries/2026/07/{day}/a.md"), format!("# Day {day}\n\n{text}\n"));
    }
    column(&project.json(&["next"])["items"], "text")
}

#[test]
fn sections_are_known_in_many_shapes_and_languages() {
    for head in [
        "### Next steps (later)",
        "**Next:**",
        "Next:",
        "## 🔜 NEXT STEPS",
        "## Notes / leftovers",
        "## 下一步",
        "## 明日の予定",
        "## 未完了タスク",
        "## Nächste Schritte",
        "## Próximos pasos",
        "## Prochaines étapes",
        "## Próximos passos",
        "## 다음 단계",
        "## Что дальше",
        "## Deferred from the review",
    ] {
        assert_eq!(listed(&[&format!("{head}\n- Water the ferns")]), ["Water the ferns"], "{head}");
    }
    for head in ["## Next.js upgrade", "## Completed follow-ups"] {
        assert_eq!(listed(&[&format!("{head}\n- Water for the ferns")]), [""; 0], "{head}");
    }
}

#[test]
fn a_heading_may_say_that_it_was_written_the_next_day() {
    let report = "## Session summary (next day)\n### Core features\n1. **Admin dashboard**";
    assert_eq!(listed(&[report]), [""; 0]);
}

#[test]
fn a_section_ends_at_a_rule_or_a_closing_checklist() {
    for rest in
        ["---\n\nA good day.", "### Session end\n- Lights off", "### Lamp ✅\n- A red shade"]
    {
        assert_eq!(
            listed(&[&format!("## Next\n- Water the ferns\n\n{rest}")]),
            ["Water the ferns"]
        );
    }
}

#[test]
fn a_report_may_end_by_naming_what_is_left() {
    for (report, left) in [
        ("Checked the deploy and its logs. Next: `fern-import`.", Some("Next: `fern-import`.")),
        (
            "Pushed the fix and opened a draft; review and CI remain pending.",
            Some("remain pending."),
        ),
        ("Checked the deploy and its logs. Next: nothing.", None),
    ] {
        let rows = listed(&[&format!("## Wrap-up\n\n{report}")]);
        assert_eq!(rows.len(), usize::from(left.is_some()), "{report}");
        assert!(rows.iter().zip(left).all(|(row, end)| row.ends_with(end)), "{rows:?}");
    }
}

#[test]
fn placeholders_and_remarks_are_no_follow_ups() {
    for remark in [
        "None",
        "None - feature complete",
        "Nothing remaining",
        "[To be added]",
        "[[2026-07-21|Tomorrow's note]]",
        "特になし",
        "Phase 2 complete",
        "CHANGELOG.md updated with the new flags",
        "**Confidence**: high",
        "Do not touch the old importer.",
        "No work remains in this slice.",
    ] {
        assert_eq!(listed(&[&format!("## Next\n- {remark}")]), [""; 0], "{remark}");
    }
}

#[test]
fn tasks_that_sound_like_remarks_stay() {
    for task in [
        "The login page is slow on Safari",
        "Importer merged, but the docs still need a pass",
        "Stale generated files",
        "Get the contract signed",
        "Make sure the backups are restored",
        "Complete the migration",
        "Finish it",
        "No tests for the importer yet",
        "Don't forget to renew the domain",
        "Note: renew the domain",
        "Certificate renewed by Friday",
        "迁移数据库",
        "Valider les données importées",
    ] {
        assert_eq!(listed(&[&format!("## Next\n- {task}")]), [task]);
    }
}

#[test]
fn a_tick_of_any_kind_keeps_the_text() {
    let table = |cell: &str| format!("| Task | State |\n|-|-|\n| Water the ferns | {cell} |");
    let ticked = [
        "- ✅ Water the ferns",
        "- Water the ferns (done)",
        "- Water the ferns — ✅ done",
        "- DONE: Water the ferns",
        &table("[x]"),
    ];
    let unticked = ["- ⏳ Water the ferns", &table("[ ]"), &table("pending")];
    for (lines, status) in [(&ticked[..], "done"), (&unticked[..], "open")] {
        for line in lines {
            let project =
                Sandbox::with(&[("entries/2026/07/20/a.md", &format!("## Next\n\n{line}\n"))]);
            let items = &project.json(&["next", "--all"])["items"];
            assert_eq!(
                [column(items, "text"), column(items, "status")],
                [["Water the ferns"], [status]],
                "{line}"
            );
        }
    }
}

#[test]
fn a_checklist_in_every_file_is_no_follow_up() {
    let blank = "## Closing checklist\n- [ ] Lock the door\n- [ ] Close the windows";
    assert_eq!(listed(&[blank; 3]), [""; 0]);
    let ticked = "## Checklist\n- [x] Lock the door";
    assert_eq!(
        listed(&[ticked, ticked, "## Checklist\n- [ ] Lock the door\n- [ ] Lights off"]),
        [""; 0]
    );
}

#[test]
fn the_options_that_were_not_chosen_are_no_follow_ups() {
    let options = "- [x] Buy a heater\n- [ ] Insulate the shed";
    assert_eq!(listed(&[&format!("## Decision\n{options}")]), [""; 0]);
    assert!(
        listed(&[&format!("## Winter\n{options}")]).iter().any(|text| text == "Insulate the shed")
    );
}

#[test]
fn a_form_of_statements_is_no_follow_up() {
    let form = "- [ ] Log updated\n- [ ] Findings documented\n- [ ] Is it tidy?\n- [ ] Lights off";
    assert_eq!(listed(&[form]), [""; 0]);
}

#[test]
fn tasks_that_are_carried_forward_stay_listed_once() {
    for head in ["## Next", "## Tasks", "## Garden"] {
        let day = format!("{head}\n- [ ] Water the ferns\n- [ ] Call the bank");
        assert_eq!(listed(&[day.as_str(); 5]), ["Water the ferns", "Call the bank"]);
    }
    assert_eq!(listed(&["- [ ] Water the ferns"; 5]), ["Water the ferns"]);
    assert_eq!(listed(&["- [x] Call the bank\n- [ ] Water the ferns"; 5]), ["Water the ferns"]);
}

#[test]
fn a_reworded_repeat_folds_and_a_sibling_does_not() {
    let rows = |first: &str, second: &str| {
        listed(&[&format!("## Next\n- {first}"), &format!("## Next\n- {second}")]).len()
    };
    for (first, second) in [
        ("Rotate the API keys", "Still need to rotate API keys"),
        ("Rotate the API keys", "Rotate the API keys (carried over from Monday)"),
        ("Write tests for the parser", "Add parser tests"),
    ] {
        assert_eq!(rows(first, second), 1, "{second}");
    }
    for (first, second) in [
        ("Merge PR #12", "Merge PR #21"),
        ("Review PR #12", "Merge PR #12"),
        ("Rotate the staging keys", "Rotate the production keys"),
        ("Update the docs: install page", "Update the docs: search page"),
        ("Rotate the API keys and update the docs", "Rotate the API keys"),
        (
            "Add retry logic with backoff to the image upload worker",
            "Add retry logic with backoff to the video upload worker",
        ),
    ] {
        assert_eq!(rows(first, second), 2, "{second}");
    }
}

#[test]
fn work_is_found_under_any_name_by_its_wording() {
    for (entry, task) in [
        (
            "## What I did\n- Rewrote the parser\n\n## Still on my plate\n- Add tests for the parser",
            "Add tests for the parser",
        ),
        (
            "## 오늘 한 일\n- 파서 수정 완료\n\n## 남은 과제\n- 파서 테스트 추가 필요",
            "파서 테스트 추가 필요",
        ),
        (
            "## Сделано\n- Переписан парсер\n\n## Незавершённое\n- Добавить тесты парсера",
            "Добавить тесты парсера",
        ),
        (
            "## Feito\n- Parser reescrito\n\n## O que falta\n- Adicionar testes do parser",
            "Adicionar testes do parser",
        ),
        (
            "## Hecho\n- Se reescribió el parser\n\n## Lo que queda\n- Añadir pruebas del parser",
            "Añadir pruebas del parser",
        ),
        (
            "## Erledigt\n- Parser neu geschrieben\n\n## Was noch fehlt\n- Tests für den Parser ergänzen",
            "Tests für den Parser ergänzen",
        ),
        (
            "## Fait\n- Parseur réécrit\n\n## Ce qui reste\n- Ajouter des tests au parseur",
            "Ajouter des tests au parseur",
        ),
        ("## 已完成\n- 重写了解析器\n\n## 还没做的\n- 补充解析器测试", "补充解析器测试"),
        (
            "## やったこと\n- パーサーを修正した\n\n## 積み残し\n- パーサーのテストを追加する",
            "パーサーのテストを追加する",
        ),
    ] {
        assert_eq!(listed(&[entry]), [task]);
    }
}

#[test]
fn a_sentence_at_the_end_of_a_report_is_listed_at_its_own_line() {
    let entry = "Rewrote the parser, and the old one is gone.\nAll 40 tests pass.\nNext up, we still need to port the importer and the exporter to the new parser.";
    let project = Sandbox::with(&[("entries/2026/07/20/a.md", entry)]);
    let items = &project.json(&["next"])["items"];
    assert_eq!(column(items, "text"), [entry.lines().last().unwrap()]);
    assert_eq!(items[0]["line"], 3);
}

#[test]
fn a_title_over_tasks_is_none_itself() {
    let grouped = "## Next\n- **High priority**\n  - Water the ferns\n  - Call the bank";
    assert_eq!(listed(&[grouped]), ["Water the ferns", "Call the bank"]);
}

#[test]
fn a_line_that_a_mark_names_stays_listed_when_its_heading_changes() {
    let path = "entries/2026/07/20/a.md";
    let project = Sandbox::with(&[(path, "## Next\n- Ferns on the balcony\n")]);
    let id = column(&project.json(&["next"])["items"], "id").remove(0);
    project.json(&["keep", &id]);
    project.write(path, "## Next, if the weather holds\n- Ferns on the balcony\n");
    assert_eq!(column(&project.json(&["next"])["items"], "id"), [id]);
}

#[test]
fn a_list_that_was_ticked_from_the_start_is_a_log() {
    let boxes = |mark| {
        ["Buy soil", "Repot the ferns", "Sweep up"]
            .map(|task| format!("- [{mark}] {task}\n"))
            .concat()
    };
    let project = Sandbox::with(&[("entries/2026/07/20/a.md", &boxes('x'))]);
    assert_eq!(project.json(&["next", "--all"])["counts"]["done"], 0);
    assert_eq!(project.json(&["next", "--all", "a.md"])["counts"]["done"], 3);
    project.write("entries/2026/07/19/b.md", boxes(' '));
    assert_eq!(column(&project.json(&["next", "--all"])["items"], "status"), ["done"; 6]);
}

#[test]
fn a_heading_may_lack_its_accents() {
    let project = Sandbox::with(&[(
        "entries/2026-07-19.md",
        "## Proximos passos\n- Painel de vendas\n\n## A faire\n- Tableau de bord\n",
    )]);
    assert_eq!(column(&project.items(&[]), "text"), ["Painel de vendas", "Tableau de bord"]);
}

#[test]
fn each_line_of_a_timed_log_stands_alone() {
    let log = "09:10 Still need to rotate the keys\n11:40 Still need to paint the shed\n";
    let project = Sandbox::with(&[("entries/2026-07-19.md", log)]);
    assert_eq!(column(&project.items(&[]), "line"), ["2", "1"]);
}

#[test]
fn under_a_plan_an_opening_sentence_is_no_task_and_a_numbered_heading_is_one() {
    let plan = "## Next steps\n\nWork through these in order.\n\n- Paint the shed\n\n### 2. The garden gate";
    assert_eq!(listed(&[plan]), ["Paint the shed", "2. The garden gate"]);
}

#[test]
fn a_sentence_that_says_so_is_a_task_with_no_heading() {
    for task in ["We still need to renew the certificate.", "Il reste à payer la facture"] {
        assert_eq!(listed(&[task]), [task]);
    }
}
