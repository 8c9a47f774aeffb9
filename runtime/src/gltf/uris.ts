import { AnimGraphError } from "../format/diagnostics.ts";
import { isObject } from "../format/document.ts";
import { openContainer } from "./container.ts";

/** The path that a URI in a model names, as a `Resolver` is given it. */
export function uriToPath(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    // Some exporters write a plain file name, percent signs and all.
    return uri;
  }
}

/** The URIs of the buffers and images that a model keeps in other files. None for a damaged file: `readGltf` says what is wrong. */
export function externalUris(bytes: Uint8Array): string[] {
  try {
    const { buffers, images } = openContainer(bytes).json;
    return [buffers, images]
      .flat()
      .flatMap((item) => (isObject(item) && typeof item.uri === "string" ? item.uri : []))
      .filter((uri) => !uri.startsWith("data:"));
  } catch (error) {
    if (error instanceof AnimGraphError) return [];
    throw error;
  }
}
