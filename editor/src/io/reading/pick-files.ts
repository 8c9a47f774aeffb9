/** Shows the browser's plain chooser, for files or for one folder. Gives no files if the user backs out. */
export function pickFiles(wanted: readonly string[] | "folder", { multiple = true } = {}): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple });
  if (wanted === "folder") input.webkitdirectory = true;
  else input.accept = wanted.join(",");
  return new Promise((resolve) => {
    input.addEventListener("change", () => resolve([...(input.files ?? [])]));
    input.addEventListener("cancel", () => resolve([]));
    input.click();
  });
}
