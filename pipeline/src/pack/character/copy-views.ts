// Copies buffer views into a new file.
import { isObject, type OpenGltf } from "@animgraph/runtime/authoring";
import type { GLTF } from "@gltf-transform/core";
import { aligned, type GlbWriter } from "./glb-writer.ts";
import type { ViewReference } from "./references.ts";

type Range = Pick<GLTF.IBufferView, "buffer" | "byteOffset" | "byteLength">;

/** The extension that holds a view's bytes in compressed form, as meshopt's do. */
function compressionOf({ extensions = {} }: GLTF.IBufferView): [name: string, range: Range] | undefined {
  const found = Object.entries(extensions).find(([, value]) => isObject(value) && typeof value.buffer === "number");
  return found as [string, Range] | undefined;
}

export class ViewCopier {
  private readonly model: OpenGltf;
  private readonly glb: GlbWriter;
  /** The buffer that compressed views are decoded into. It has a length and no data. */
  private fallback: GLTF.IBuffer | undefined;

  constructor(model: OpenGltf, glb: GlbWriter) {
    this.model = model;
    this.glb = glb;
  }

  get buffers(): GLTF.IBuffer[] {
    return [{ byteLength: this.glb.length }, this.fallback ?? []].flat().filter(({ byteLength }) => byteLength > 0);
  }

  /** A whole view. One that is compressed stays so. */
  async copy(index: number): Promise<GLTF.IBufferView> {
    const { model, glb } = this;
    const view = model.view(index);
    const [name, range] = compressionOf(view) ?? [];
    if (!name || !range) return { ...view, ...glb.add(await model.readRange(view)) };
    const extensions = { ...view.extensions, [name]: { ...range, ...glb.add(await model.readRange(range)) } };
    // A file that loads without the decoder must still do so.
    if (!model.json.extensionsRequired?.includes(name))
      return { ...view, ...glb.add(await model.readView(index)), extensions };
    this.fallback ??= { byteLength: 0, extensions: { [name]: { fallback: true } } };
    const byteOffset = this.fallback.byteLength;
    this.fallback.byteLength += aligned(view.byteLength);
    return { ...view, buffer: 1, byteOffset, extensions };
  }

  /** Only the parts of a view that `readers` read, uncompressed. It corrects their offsets. */
  async copyParts(index: number, readers: readonly ViewReference[]): Promise<GLTF.IBufferView> {
    const { extensions: _, ...view } = this.model.view(index);
    const bytes = await this.model.readView(index);
    // Cuts fall on whole strides, which keeps every reader's alignment and its place among interleaved attributes.
    const step = view.byteStride ?? 4;
    const spans = readers.map(({ holder, elements }) => {
      const offset = holder.byteOffset ?? 0;
      const end = elements
        ? offset + (view.byteStride ?? elements.size) * (elements.count - 1) + elements.size
        : Infinity;
      return { holder, offset, start: offset - (offset % step), end: step * Math.ceil(end / step) };
    });
    const pieces: Uint8Array[] = [];
    let [copiedTo, removed] = [0, 0];
    for (const { holder, offset, start, end } of spans.sort((a, b) => a.start - b.start)) {
      removed += Math.max(0, start - copiedTo);
      pieces.push(bytes.subarray(Math.max(start, copiedTo), end));
      copiedTo = Math.max(copiedTo, end);
      if (removed > 0) holder.byteOffset = offset - removed;
    }
    return { ...view, ...this.glb.add(pieces) };
  }
}
