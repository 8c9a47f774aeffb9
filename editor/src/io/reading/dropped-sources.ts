import { checkFileCount } from "@animgraph/pipeline/files/check-size.ts";
import { isClutter, type Source, toSources } from "@animgraph/pipeline/import/sources.ts";

async function addFolder(folder: FileSystemDirectoryEntry, sources: Source[]): Promise<void> {
  const reader = folder.createReader();
  // Entries come a hundred at a time, and then none.
  const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    for (const entry of entries.filter(({ name }) => !isClutter(name))) {
      if (entry.isDirectory) await addFolder(entry as FileSystemDirectoryEntry, sources);
      else {
        const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
        checkFileCount(sources.push({ path: entry.fullPath.slice(1), blob }));
      }
    }
  }
}

/** The files of a drop, with those in its folders. Call it during the drop event: the items are emptied after it. */
export async function droppedSources({ items, files }: DataTransfer): Promise<Source[]> {
  const folders = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry?.isDirectory === true);
  const loose = toSources([...files].filter(({ name }) => !folders.some((folder) => folder?.name === name)));
  const inFolders: Source[] = [];
  for (const folder of folders) await addFolder(folder as FileSystemDirectoryEntry, inFolders);
  return [...loose, ...inFolders.sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }))];
}
