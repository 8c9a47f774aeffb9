// The File System Access API, which only some browsers have.

interface PickerOptions {
  readonly types: readonly { readonly description: string; readonly accept: Record<string, readonly string[]> }[];
  readonly multiple?: boolean;
  readonly suggestedName?: string;
}

declare global {
  interface Window {
    showOpenFilePicker?: (options: PickerOptions) => Promise<FileSystemFileHandle[]>;
    showSaveFilePicker?: (options: PickerOptions) => Promise<FileSystemFileHandle>;
  }
  interface FileSystemHandle {
    requestPermission?: (options: { mode: "readwrite" }) => Promise<PermissionState>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?: () => Promise<FileSystemHandle | null>;
  }
}

/** The pickers are refused in a frame, and a script that drives the browser cannot answer them. */
export function hasPickers(): boolean {
  return window.showSaveFilePicker !== undefined && window.top === window && !navigator.webdriver;
}

export function isCancelled(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

/** Call it during the drop event: the items are emptied after it. */
export async function droppedHandles({ items }: DataTransfer): Promise<FileSystemFileHandle[]> {
  if (!hasPickers()) return [];
  const handles = await Promise.all([...items].map(async (item) => item.getAsFileSystemHandle?.().catch(() => null)));
  return handles.filter((handle) => handle instanceof FileSystemFileHandle);
}
