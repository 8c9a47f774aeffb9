import type { Bytes } from "@animgraph/pipeline/files/model-file.ts";
import { baseName } from "@animgraph/pipeline/files/paths.ts";
import { zipFiles } from "@animgraph/pipeline/files/zip.ts";
import type { ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import { notify } from "../../ui/notices.ts";
import { download } from "./download.ts";

export function isSameFile(a: Bytes | undefined, b: Bytes | undefined): boolean {
  return a === b || (a !== undefined && a.length === b?.length && a.every((byte, at) => byte === b[at]));
}

/** Undo covers the graph alone, so files that give way to different ones of the same name are offered back. */
export function offerReplacedFiles(before: ProjectFiles, added: ProjectFiles): void {
  const former = [...added].flatMap(([path, bytes]) => {
    const old = before.get(path);
    return old ? [{ name: baseName(path), old, differs: !isSameFile(old, bytes) }] : [];
  });
  const [model] = former;
  if (!model || !former.some(({ differs }) => differs)) return;
  const run = () => {
    if (former.length === 1) download(model.name, new Blob([model.old]));
    else download(`${model.name}.zip`, zipFiles(new Map(former.map(({ name, old }) => [name, old]))));
  };
  notify({
    severity: "info",
    title: `${model.name} was replaced at ${new Date().toLocaleTimeString()}`,
    lines: ["The former one is kept until you dismiss this or leave the page."],
    outlivesGraph: true,
    action: { label: "Download the former", run },
  });
}
