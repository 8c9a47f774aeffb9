import { durationOf } from "@animgraph/pipeline/clips/clip-data.ts";
import { previewDocument } from "@animgraph/pipeline/clips/clip-documents.ts";
import type { PreviewSubject } from "./preview.ts";

/** A clip by itself, or an additive one over a `base` clip. */
export function clipPreview(id: string, base?: string): PreviewSubject {
  return {
    label: base === undefined ? id : `${id} over ${base}`,
    describe({ settings }, rig, findSources) {
      const { files } = findSources({ clips: settings.clips }, rig);
      const document = previewDocument(settings, id, rig, files, base);
      return { document, length: durationOf(settings, id, rig, files) ?? 0 };
    },
  };
}
