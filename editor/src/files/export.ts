import { writeDocument } from "@animgraph/runtime/authoring";
import { toDocument } from "../document/convert.ts";
import type { Model } from "../document/model.ts";
import { documentStore } from "../document/store.ts";
import { problemStore } from "../problems/store.ts";
import { notify } from "../ui/notices.ts";
import { download } from "./download.ts";

function downloadGraph(model: Model, fileName: string) {
  download(fileName, new Blob([writeDocument(toDocument(model))], { type: "application/json" }));
}

export function exportJson(): void {
  const { model, fileName, markSaved } = documentStore.getState();
  downloadGraph(model, fileName);
  markSaved();
  if (problemStore.getState().problems.some(({ severity }) => severity === "error")) {
    const lines = ["It opens here again, but a game will refuse it until the errors under Problems are mended."];
    notify({ severity: "warning", title: `${fileName} was exported with errors`, lines });
  }
}

/** From now on, a graph that is replaced while it has unexported edits is offered for export. */
export function offerReplacedEdits(): void {
  documentStore.subscribe(({ openCount }, { openCount: countBefore, model, savedModel, fileName }) => {
    if (openCount === countBefore || model === savedModel) return;
    notify({
      severity: "info",
      title: `${fileName} was closed at ${new Date().toLocaleTimeString()} with edits`,
      lines: ["They are kept until you dismiss this or leave the page."],
      action: { label: "Export it", run: () => downloadGraph(model, fileName) },
    });
  });
}
