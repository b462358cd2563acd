//! The brief, the tools, and setting an agent up.

use entry_core::ops::{Brief, Outcome, SetUp, ToolList, ToolReply};

use super::{Page, Render, pad, style, widest};

impl Render for Brief {
    fn render(&self, page: &mut Page) {
        page.data(&self.text);
    }
}

impl Render for SetUp {
    fn render(&self, page: &mut Page) {
        let width = widest(self.files.iter().map(|file| file.purpose.as_str()));
        for file in &self.files {
            let (done, planned) = match file.outcome {
                Outcome::Created => ("created", "would be created"),
                Outcome::Updated => ("updated", "would be updated"),
                Outcome::Removed => ("removed", "would be removed"),
                Outcome::Unchanged => ("unchanged", "unchanged"),
                Outcome::Kept => (
                    "kept, since it has been edited; --force overrides that",
                    "would be kept, since it has been edited",
                ),
            };
            let outcome = style::dim(if self.dry_run { planned } else { done });
            page.confirm(format!(
                "{}  {} {outcome}",
                style::strong(pad(&file.purpose, width)),
                style::plain(page.locate(&file.path))
            ));
        }
        page.say_if_reflog_kept(self.kept_reflog);
        if !self.approvals.is_empty() {
            page.gap();
            page.confirm(style::notice("Still to approve:"));
            self.approvals.iter().for_each(|approval| page.confirm(format!("  {approval}")));
        }
    }
}

impl Render for ToolList {
    fn render(&self, page: &mut Page) {
        let width = widest(self.tools.iter().map(|tool| tool.name.as_str()));
        for tool in &self.tools {
            page.hanging(&format!("{}  ", style::name(pad(&tool.name, width))), &tool.description);
        }
    }
}

impl Render for ToolReply {
    fn render(&self, page: &mut Page) {
        page.data(&format!("{}\n", self.text.trim_end()));
    }

    fn is_negative(&self) -> bool {
        self.is_error
    }
}
