/** A file that the user chose, with its path from the chosen folder down. */
export interface Chosen {
  path: string;
  file: File;
}

/** Large, and never evidence: repositories, packages and provider binaries. */
const BULK = /\/(\.git|node_modules|\.terraform\/(providers|plugins))(\/|$)/;

export function pickedFiles(what: 'folder' | 'files'): Promise<Chosen[]> {
  const input = document.createElement('input');
  Object.assign(input, { type: 'file', multiple: true, webkitdirectory: what === 'folder' });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () =>
      resolve(
        [...(input.files ?? [])]
          .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
          .filter(({ path }) => !BULK.test(path)),
      );
    input.click();
  });
}

export async function droppedFiles(transfer: DataTransfer): Promise<Chosen[]> {
  const found = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    // A file dragged from another page or a mail has no entry.
    return entry ? filesOf(entry) : file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

async function filesOf(entry: FileSystemEntry): Promise<Chosen[]> {
  const path = entry.fullPath.slice(1);
  if (BULK.test(path)) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path, file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Chosen[][] = [];
  // A reader gives a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return found.flat();
    found.push(...(await Promise.all(entries.map(filesOf))));
  }
}
