import { ArrayItem, type GLTFLoader } from "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import type { IGLTFLoaderExtension } from "@babylonjs/loaders/glTF/2.0/glTFLoaderExtension.js";
import type { IBufferView } from "@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js";
import type { IEXTMeshoptCompression } from "babylonjs-gltf2interface";

export const MESHOPT_EXTENSIONS = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/** Decodes one form of meshopt. Babylon.js's own extension knows neither the KHR form nor its newer bitstream. */
export function meshoptExtension(name: string, loader: GLTFLoader): IGLTFLoaderExtension {
  const decoded = new Map<IBufferView, Promise<Uint8Array>>();
  async function decode(context: string, compression: IEXTMeshoptCompression) {
    const { byteOffset = 0, byteLength, count, byteStride, mode, filter } = compression;
    const buffer = ArrayItem.Get(context, loader.gltf.buffers, compression.buffer);
    const stored = await loader.loadBufferAsync(context, buffer, byteOffset, byteLength);
    const { MeshoptDecoder } = await import("meshoptimizer/decoder");
    await MeshoptDecoder.ready;
    const source = new Uint8Array(stored.buffer, stored.byteOffset, stored.byteLength);
    const bytes = new Uint8Array(count * byteStride);
    MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, source, mode, filter);
    return bytes;
  }
  return {
    name,
    enabled: loader.isExtensionUsed(name),
    dispose: () => decoded.clear(),
    loadBufferViewAsync(context, view) {
      const compression = view.extensions?.[name] as IEXTMeshoptCompression | undefined;
      if (compression && !decoded.has(view)) decoded.set(view, decode(context, compression));
      return decoded.get(view) ?? null;
    },
  };
}
