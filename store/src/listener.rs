//! Knowing for sure that nothing in some folders has changed, without looking at their files.
//!
//! Linux queues an event before the call that made the change returns, so an empty queue proves it.
//! Other systems report changes some time later, and there the files are looked at on every call.

#[cfg(target_os = "linux")]
pub(crate) use self::linux::Listener;

#[cfg(not(target_os = "linux"))]
pub(crate) enum Listener {}

#[cfg(not(target_os = "linux"))]
impl Listener {
    pub fn new(_: &std::path::Path, _: &[&str], _: &dyn Fn(&str) -> bool) -> Option<Self> {
        None
    }

    pub fn has_heard(&self) -> Option<bool> {
        None
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::{
        mem::MaybeUninit,
        os::{fd::OwnedFd, unix::fs::MetadataExt},
        path::{Path, PathBuf},
    };

    use entry_core::{
        host::{ChildKind, Files},
        limits, path,
    };
    use rustix::{
        fs::{
            inotify::{self, CreateFlags, ReadFlags, WatchFlags},
            statfs,
        },
        io::Errno,
    };

    use crate::files::Folder;

    /// Those that only this kernel writes to: ext4, XFS, Btrfs, F2FS, ZFS, tmpfs and overlayfs.
    const LOCAL_FILE_SYSTEMS: [u32; 7] =
        [0xef53, 0x5846_5342, 0x9123_683e, 0xf2f5_2010, 0x2fc1_2fc1, 0x0102_1994, 0x794c_7630];

    pub(crate) struct Listener {
        queue: OwnedFd,
        /// A link or a folder above one of these may be changed so that its path leads elsewhere.
        tops: Vec<(PathBuf, (u64, u64))>,
    }

    fn identity(folder: &Path) -> Option<(u64, u64)> {
        folder.metadata().ok().map(|found| (found.dev(), found.ino()))
    }

    impl Listener {
        pub fn new(root: &Path, folders: &[&str], enters: &dyn Fn(&str) -> bool) -> Option<Self> {
            let root = Folder(root.to_owned());
            let top =
                |folder: &&str| Some((root.resolve(folder), identity(&root.resolve(folder))?));
            let tops = folders.iter().map(top).collect::<Option<_>>()?;
            let queue = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok()?;
            let reads = WatchFlags::ACCESS | WatchFlags::OPEN | WatchFlags::CLOSE_NOWRITE;
            let mut waiting: Vec<String> =
                folders.iter().map(|folder| (*folder).to_owned()).collect();
            while let Some(folder) = waiting.pop() {
                let place = root.resolve(&folder);
                LOCAL_FILE_SYSTEMS.contains(&(statfs(&place).ok()?.f_type as u32)).then_some(())?;
                // Before it is listed, so that a folder made in between is not missed.
                inotify::add_watch(&queue, &place, WatchFlags::ALL_EVENTS - reads).ok()?;
                let children = root.list(&folder).ok()??.into_iter();
                let below = children.filter(|child| child.kind == ChildKind::Folder);
                let below = below.map(|child| path::join(&folder, &child.name));
                waiting.extend(
                    below.filter(|path| {
                        path.matches('/').count() <= limits::NESTING && enters(path)
                    }),
                );
            }
            Some(Self { queue, tops })
        }

        /// Whether a file has changed since the last call. `None` if folders have, so that it is of no more use.
        pub fn has_heard(&self) -> Option<bool> {
            self.tops.iter().all(|(top, then)| identity(top) == Some(*then)).then_some(())?;
            let about_folders = ReadFlags::ISDIR
                | ReadFlags::QUEUE_OVERFLOW
                | ReadFlags::IGNORED
                | ReadFlags::MOVE_SELF;
            let mut buffer = [MaybeUninit::uninit(); 4096];
            let (mut events, mut has_heard) =
                (inotify::Reader::new(&self.queue, &mut buffer), false);
            loop {
                match events.next() {
                    Ok(event) if !event.events().intersects(about_folders) => has_heard = true,
                    Err(Errno::AGAIN) => return Some(has_heard),
                    _ => return None,
                }
            }
        }
    }
}
