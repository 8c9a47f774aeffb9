/** Long enough for any browser to have started reading the file. */
const RELEASE_MILLISECONDS = 60_000;

export function download(fileName: string, contents: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(contents);
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), RELEASE_MILLISECONDS);
}
