// The kinds of model that become a .glb. Each converter is loaded when it is first needed.
import { fileTitle } from "../clips/clip-names.ts";
import type { Bytes } from "../files/model-file.ts";
import type { Converted } from "../files/write-gltf.ts";

interface Input {
  readonly path: string;
  readonly bytes: Bytes;
  readonly readBeside: (path: string) => Promise<Bytes | undefined>;
}

interface Converter {
  readonly extension: string;
  /** By its contents, so that a web page or an LFS pointer with the extension is explained as any other model is. */
  readonly start: RegExp;
  convert(input: Input): Promise<Converted>;
}

const CONVERTERS: readonly Converter[] = [
  {
    extension: ".fbx",
    start: /^(Kaydara FBX|\s*; FBX)|^\s*FBXHeaderExtension:/m,
    convert: async ({ bytes, readBeside }) => (await import("../fbx/convert-fbx.ts")).convertFbx(bytes, readBeside),
  },
  {
    extension: ".bvh",
    // UTF-16 has a zero byte beside each of these letters.
    start: /^[\s\uFEFF]*(HIERARCHY|ROOT|MOTION)\b|H\0I\0E\0R\0/im,
    convert: async ({ bytes, path }) => (await import("../bvh/convert-bvh.ts")).convertBvh(bytes, fileTitle(path)),
  },
];

export const CONVERTED_EXTENSIONS = CONVERTERS.map(({ extension }) => extension);

function converterOf(path: string): Converter | undefined {
  return CONVERTERS.find(({ extension }) => path.toLowerCase().endsWith(extension));
}

export function needsConverting(path: string): boolean {
  return converterOf(path) !== undefined;
}

export function convertedPath(path: string): string {
  return needsConverting(path) ? path.replace(/\.\w+$/, ".glb") : path;
}

/** Undefined for a file that is of no kind to convert. */
export async function convertModel(input: Input): Promise<Converted | undefined> {
  const converter = converterOf(input.path);
  const start = new TextDecoder().decode(input.bytes.subarray(0, 1024));
  return converter?.start.test(start) ? converter.convert(input) : undefined;
}
