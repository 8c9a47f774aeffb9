import { AnimGraphError, describeDiagnostic } from "@animgraph/runtime";
import { limits, parseDocument } from "@animgraph/runtime/authoring";
import { characterStore, loadCharacterFiles } from "../character/store.ts";
import { documentStore, emptyDocument, UNTITLED } from "../document/store.ts";
import { notify } from "../ui/notices.ts";

const MOST_LINES = 8;

/** Starts an empty graph for the character that is showing. */
export function newGraph(): void {
  const character = characterStore.getState().character?.fileName;
  documentStore.getState().open({ ...emptyDocument(), ...(character === undefined ? {} : { character }) }, UNTITLED);
}

/** Opens the graph among these files, and hands the rest over as a character. Reports its own errors. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const graphs = files.filter(({ name }) => /\.json$/i.test(name));
  const others = files.filter((file) => !graphs.includes(file));
  const [graph] = graphs;
  if (graph && !(await openGraph(graph))) return;
  if (graph && graphs.length > 1) {
    notify({
      severity: "warning",
      title: `Opened ${graph.name} only`,
      lines: ["Open the other graphs one at a time."],
    });
  }
  if (others.length > 0) await loadCharacterFiles(others);
}

async function openGraph(file: File): Promise<boolean> {
  const refuse = (lines: readonly string[]) => {
    notify({ severity: "error", title: `Could not open ${file.name}`, lines: lines.slice(0, MOST_LINES) });
    return false;
  };
  if (file.size > limits.graphBytes) {
    return refuse([`A graph file may hold ${limits.graphBytes / 2 ** 20} MB at most. Check that this is a graph.`]);
  }
  try {
    documentStore.getState().open(parseDocument(new Uint8Array(await file.arrayBuffer())), file.name);
    return true;
  } catch (error) {
    return refuse(error instanceof AnimGraphError ? error.diagnostics.map(describeDiagnostic) : [String(error)]);
  }
}

/** Shows the browser's file chooser, and opens what the user picks. */
export function chooseFiles(accept: string): void {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.accept = accept;
  input.addEventListener("change", () => void openFiles([...(input.files ?? [])]));
  input.click();
}
