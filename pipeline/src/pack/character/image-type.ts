const SIGNATURES: readonly [RegExp, string][] = [
  [/^.PNG/s, "image/png"],
  [/^\xff\xd8\xff/, "image/jpeg"],
  [/^RIFF....WEBP/s, "image/webp"],
  [/^.KTX 20/s, "image/ktx2"],
  [/^....ftypavi[fs]/s, "image/avif"],
  [/^DDS /, "image/vnd-ms.dds"],
];

/** An image's media type, by how it starts: file names and data URIs often say otherwise. */
export function imageType(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1];
}
