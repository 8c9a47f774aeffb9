// A model's JSON and data, for tools that write the file anew.
import type { GLTF } from "@gltf-transform/core";
import { isViewSound, loadRange, loadView } from "./buffers.ts";
import { entry, EXPORT_AGAIN, openContainer, refuseModel } from "./container.ts";
import { decodeDataUri } from "./data-uri.ts";
import { resolveNodePointers } from "./extensions.ts";
import type { Resolver } from "./resolver.ts";
import { uriToPath } from "./uris.ts";

/** @internal */
export interface OpenGltf {
  /** Channels that reach a node by a pointer are plain ones here. The readers use it, so change only a copy. */
  readonly json: GLTF.IGLTF;
  /** It refuses a view that is missing, or lies outside its buffer. */
  view(index: number): GLTF.IBufferView;
  /** A view's bytes, decompressed. */
  readView(index: number): Promise<Uint8Array>;
  /** Part of a buffer, as it is stored. */
  readRange(range: Pick<GLTF.IBufferView, "buffer" | "byteOffset" | "byteLength">): Promise<Uint8Array>;
  /** A data URI's bytes, or those of the file that a URI names. */
  readUri(uri: string): Promise<Uint8Array>;
}

/** @internal For a file that `readGltf` has accepted. */
export function openGltf(bytes: Uint8Array, resolve: Resolver): OpenGltf {
  const { json, embedded } = openContainer(bytes);
  resolveNodePointers(json);
  const model = { json, embedded, resolve, buffers: new Map(), inPlace: false };
  return {
    json,
    view(index) {
      const view = entry(json.bufferViews, index, "buffer view");
      return isViewSound(json, view)
        ? view
        : refuseModel(`Buffer view ${index} is outside its buffer. ${EXPORT_AGAIN}`);
    },
    readView: (index) => loadView(model, index),
    readRange: (range) => loadRange(model, range),
    readUri: async (uri) => (/^data:/i.test(uri) ? decodeDataUri(uri) : new Uint8Array(await resolve(uriToPath(uri)))),
  };
}
