//! For a host that stands in front of another, which it has as `inner`.

/// Passes methods on as they are.
macro_rules! unchanged {
    ($($name:ident($($argument:ident: $type:ty),*) $(-> $answer:ty)?;)*) => {
        $(fn $name(&self, $($argument: $type),*) $(-> $answer)? {
            self.inner.$name($($argument),*)
        })*
    };
}

/// Passes on all that is not about the content of files or of git.
macro_rules! passing_on_the_rest {
    (impl[$($generics:tt)*] $wrapper:ty) => {
        impl<$($generics)*> $crate::host::ReadHost for $wrapper {
            unchanged! {
                environment() -> $crate::host::Environment;
                cache() -> Option<&dyn $crate::host::Cache>;
                locate(path: &str) -> String;
                leads_out_of(folder: &str, path: &str) -> bool;
                needs_trust(path: &str) -> bool;
            }
        }

        impl<$($generics)*> $crate::host::Writer for $wrapper {
            unchanged! {
                create(path: &str, content: &[u8]) -> $crate::base::Result<bool>;
                replace(path: &str, content: &[u8]) -> $crate::base::Result<()>;
                replace_in_parts(path: &str, write: &mut dyn FnMut(&mut $crate::host::Output) -> $crate::base::Result<()>) -> $crate::base::Result<()>;
                remove(path: &str) -> $crate::base::Result<()>;
                create_folder(folder: &str) -> $crate::base::Result<()>;
                trust(paths: Option<&[String]>) -> $crate::base::Result<Vec<String>>;
                trust_remote(folder: &str, name: &str) -> $crate::base::Result<Vec<String>>;
                remote(folder: &str, name: &str) -> $crate::base::Result<Box<dyn $crate::host::Remote + '_>>;
                share(journal: &str, name: &str, content: &[u8]) -> $crate::base::Result<()>;
                note_written(journal: &str, name: &str);
                keep_reflog(folder: &str) -> bool;
                lock(ledger: &str, access: $crate::host::Access) -> $crate::base::Result<$crate::host::Guard>;
            }
        }

        impl<$($generics)*> $crate::host::Threads for $wrapper {
            unchanged! { threads() -> usize; }
        }

        impl<$($generics)*> $crate::host::ProgressSink for $wrapper {
            unchanged! {
                progress(job: &str, done: usize, total: usize);
                notice(text: &str);
            }
        }
    };
}

pub(crate) use {passing_on_the_rest, unchanged};
