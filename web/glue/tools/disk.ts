// Files to and from the reader's disk.

/** Beyond this, a dropped folder is hardly the one that was meant. */
const MOST_ENTRIES = 5000;
/** Nothing tells when a browser has read a download. */
const KEPT_FOR = 60_000;

/** A file, by its path from the folder that holds what was chosen. */
export interface Picked {
  path: string;
  size: number;
  read(): Promise<Uint8Array>;
}

function picked(path: string, file: File): Picked {
  return { path, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) };
}

export function chooseFiles(isFolder: boolean): Promise<Picked[]> {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, webkitdirectory: isFolder });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve(
        [...(input.files ?? [])].map((file) => picked(file.webkitRelativePath || file.name, file)),
      );
    };
    input.click();
  });
}

export async function walk(dropped: (FileSystemEntry | File)[]): Promise<Picked[]> {
  const [found, waiting] = [[] as Picked[], [...dropped]];
  for (const entry of waiting) {
    if (waiting.length > MOST_ENTRIES)
      throw new Error("That folder holds too much to be a project.");
    if (entry instanceof File) {
      found.push(picked(entry.name, entry));
    } else if (entry.isFile) {
      const file = await new Promise<File>((...settle) => {
        (entry as FileSystemFileEntry).file(...settle);
      });
      found.push(picked(entry.fullPath.slice(1), file));
    } else if (!entry.name.startsWith(".")) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = () => new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
      for (let some = await next(); some.length > 0; some = await next()) waiting.push(...some);
    }
  }
  return found;
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, KEPT_FOR);
}

export function fileName(title: string): string {
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "project"
  );
}
