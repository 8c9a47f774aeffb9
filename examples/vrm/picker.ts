/** Calls `show` with each file that is chosen or dropped, one at a time, and says on the page how that went. */
export function onAvatarFile(show: (bytes: ArrayBuffer) => Promise<void>): void {
  const input = document.querySelector("input")!;
  const [status, alert] = ["status", "alert"].map((role) => document.querySelector(`[role=${role}]`)!);
  let queue = Promise.resolve();

  async function open(file: File) {
    try {
      await show(await file.arrayBuffer());
      status!.textContent = `Playing ${file.name}. Drop another file to change it.`;
      alert!.textContent = "";
    } catch (error) {
      alert!.textContent = `${file.name}: ${error instanceof Error ? error.message : String(error)}`;
    }
  }

  function take(files: FileList | null | undefined) {
    const file = files?.[0];
    if (file) queue = queue.then(() => open(file));
  }

  const button = document.querySelector("button")!;
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    take(input.files);
    input.value = "";
    // Space is for jumping.
    button.blur();
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files);
  });
}
