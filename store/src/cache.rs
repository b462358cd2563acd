//! The cache folder.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use entry_core::host::{Bytes, Cache, Resident};
use xxhash_rust::xxh3::xxh3_64;

use crate::{git::Repository, memory::Memory, paged::Paged};

pub(crate) const IN_GIT: &str = "entry/cache";
/// A smaller file is read at once.
const PAGED_FROM: u64 = 128 << 10;
/// After this long, a file that no index refers to cannot be a write in progress.
const ABANDONED: Duration = Duration::from_secs(3600);

pub(crate) struct CacheFolder {
    path: PathBuf,
    root: PathBuf,
    /// Set if damaged files could not be removed.
    distrusted: AtomicBool,
    memory: Option<Memory>,
}

impl CacheFolder {
    /// In git's own folder where there is one, so that it goes when the checkout does.
    pub fn of(root: &Path, memory: Option<Memory>) -> Option<Self> {
        let chosen = std::env::var_os("ENTRY_CACHE_DIR")
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from);
        let in_git = || Some(Repository::holding(root)?.git_dir.join(IN_GIT));
        let base = chosen.or_else(in_git).or_else(|| Some(dirs::cache_dir()?.join("entry")))?;
        let path = base.join(format!("{:016x}", xxh3_64(root.as_os_str().as_encoded_bytes())));
        Some(Self { path, root: root.to_owned(), distrusted: AtomicBool::new(false), memory })
    }

    fn try_write(&self, name: &str, content: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        // No sync: checksums catch whatever a crash leaves.
        let mut temporary = tempfile::NamedTempFile::new_in(&self.path)?;
        temporary.write_all(content)?;
        temporary.persist(self.path.join(name))?;
        Ok(())
    }
}

impl Cache for CacheFolder {
    fn read(&self, name: &str) -> Option<Bytes> {
        let path =
            Some(self.path.join(name)).filter(|_| !self.distrusted.load(Ordering::Relaxed))?;
        let size = path.metadata().ok()?.len();
        if size < PAGED_FROM {
            return Some(Arc::new(fs::read(path).ok()?));
        }
        Some(Arc::new(Paged::new(File::open(path).ok()?, size.try_into().ok()?)))
    }

    fn write(&self, name: &str, content: &[u8]) {
        let _ = self.try_write(name, content);
    }

    fn remove(&self, name: &str) {
        let _ = fs::remove_file(self.path.join(name));
    }

    fn remove_abandoned(&self, is_unused: &dyn Fn(&str) -> bool) {
        for file in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            let age = || file.metadata().ok()?.modified().ok()?.elapsed().ok();
            if (name.starts_with('.') || is_unused(&name))
                && age().is_some_and(|age| age > ABANDONED)
            {
                self.remove(&name);
            }
        }
    }

    fn discard_all(&self) {
        let children = |folder: &Path| {
            fs::read_dir(folder).into_iter().flatten().flatten().map(|child| child.path())
        };
        let git_dirs = Repository::holding(&self.root).into_iter().flat_map(|repository| {
            children(&repository.common_dir.join("worktrees")).chain([repository.common_dir])
        });
        let bases = git_dirs
            .map(|git_dir| git_dir.join(IN_GIT))
            .chain(self.path.parent().map(Path::to_owned));
        // `ENTRY_CACHE_DIR` may name a folder that holds other things too.
        let is_cache = |folder: &PathBuf| {
            let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
            name.len() == 16 && name.iter().all(u8::is_ascii_hexdigit)
        };
        for folder in bases.flat_map(|base| children(&base)).filter(is_cache) {
            let _ = fs::remove_dir_all(folder);
        }
        self.discard();
    }

    fn resident(
        &self,
        key: u64,
        folders: &[&str],
        enters: &dyn Fn(&str) -> bool,
    ) -> Option<Resident> {
        self.memory.as_ref()?.place((&self.root, key), folders, enters)
    }

    fn discard(&self) {
        self.memory.as_ref().inspect(|memory| memory.forget());
        if fs::remove_dir_all(&self.path).is_err() && self.path.exists() {
            self.distrusted.store(true, Ordering::Relaxed);
        }
    }
}
