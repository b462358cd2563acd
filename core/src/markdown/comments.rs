//! The lines that a comment of Obsidian (`%%`) or HTML takes up.

/// Follows a file's lines outside its code blocks.
#[derive(Default)]
pub(super) struct Comments {
    /// What ends the comment in progress, and its first line that holds nothing else.
    open: Option<(&'static str, usize)>,
    /// The indices of the lines that hold only a comment, or a part of one.
    pub lines: Vec<usize>,
}

impl Comments {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// A comment that is never closed hides nothing.
    pub fn read(&mut self, index: usize, line: &str) {
        if let Some((closer, first)) = self.open {
            if let Some((_, after)) = line.split_once(closer) {
                self.lines.extend(first..index + usize::from(after.trim().is_empty()));
                self.open = None;
            }
            return;
        }
        if memchr::memchr2(b'%', b'<', line.as_bytes()).is_none() {
            return;
        }
        for (opener, closer) in [("%%", "%%"), ("<!--", "-->")] {
            let Some((before, inside)) = line.split_once(opener) else { continue };
            let is_code = before.matches('`').count() % 2 == 1;
            if is_code || before.ends_with(|c: char| !c.is_whitespace()) {
                continue;
            }
            let is_alone = before.trim().is_empty();
            match inside.split_once(closer) {
                Some((_, after)) => {
                    self.lines.extend((is_alone && after.trim().is_empty()).then_some(index))
                }
                None => self.open = Some((closer, index + usize::from(!is_alone))),
            }
            return;
        }
    }
}
