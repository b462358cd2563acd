// What can be opened: a bundle or a folder, from the page itself, a picker or a drop.

export type Source =
  | { name: string; bundle: Blob; isPacked: boolean }
  | { name: string; files: Map<string, () => Promise<File>> };

const NEVER_A_JOURNAL = /(^|\/)(\.git|node_modules)(\/|$)/;

/** Gzipped bytes that the page holds as base64, in which no text can end their element. */
export function embedded(id: string): Blob | undefined {
  const text = document.getElementById(id)?.textContent;
  if (!text) return undefined;
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = binary.charCodeAt(place);
  return new Blob([bytes]);
}

export function embeddedBundle(): Source | undefined {
  const bundle = embedded("bundle");
  const name = decodeURIComponent(document.getElementById("bundle")?.dataset.name ?? "");
  return bundle && { name, bundle, isPacked: true };
}

export function bundleFile(file: File): Source {
  return { name: file.name, bundle: file, isPacked: file.name.endsWith(".gz") };
}

export function pickedFolder(picked: File[]): Source {
  const name = picked[0]?.webkitRelativePath.split("/")[0] ?? "";
  const files = picked
    .map((file) => [file.webkitRelativePath.slice(name.length + 1), async () => file] as const)
    .filter(([path]) => !NEVER_A_JOURNAL.test(path));
  return { name, files: new Map(files) };
}

/** Chromium has handles, and refuses entries to a page from file://. Others have only entries. */
export async function dropped(item: DataTransferItem): Promise<Source> {
  const entry = item.webkitGetAsEntry();
  if (!entry?.isDirectory) return bundleFile(item.getAsFile() as File);
  const { getAsFileSystemHandle } = item as { getAsFileSystemHandle?(): Promise<Handle> };
  const root = (await getAsFileSystemHandle?.call(item)) ?? handleOf(entry);
  const files = new Map<string, () => Promise<File>>();
  const visit = async (folder: Handle, prefix: string): Promise<void> => {
    const inner: Promise<void>[] = [];
    for await (const child of folder.values()) {
      if (NEVER_A_JOURNAL.test(child.name)) continue;
      if (child.kind === "file") files.set(prefix + child.name, () => child.getFile());
      else inner.push(visit(child, `${prefix}${child.name}/`));
    }
    await Promise.all(inner);
  };
  await visit(root, "");
  return { name: root.name, files };
}

interface Handle {
  name: string;
  kind: FileSystemHandleKind;
  getFile(): Promise<File>;
  values(): AsyncIterable<Handle>;
}

function handleOf(entry: FileSystemEntry): Handle {
  return {
    name: entry.name,
    kind: entry.isFile ? "file" : "directory",
    getFile: () => new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)),
    async *values() {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const read = (): Promise<FileSystemEntry[]> =>
        new Promise((...ends) => reader.readEntries(...ends));
      for (let part = await read(); part.length > 0; part = await read()) yield* part.map(handleOf);
    },
  };
}
