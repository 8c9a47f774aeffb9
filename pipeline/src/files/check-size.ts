const MEGABYTE = 2 ** 20;
const MOST_FILES = 10_000;

export class PastLimit extends Error {}

export function checkSize(name: string, bytes: number, limit: number): void {
  if (bytes <= limit) return;
  const [size, most] = [bytes, limit].map((each) => `${Math.ceil(each / MEGABYTE).toLocaleString("en")} MB`);
  throw new PastLimit(`${name} takes ${size}, which is past the limit of ${most}. Shrink it, or split it up.`);
}

/** For a zip or a folder. */
export function checkFileCount(count: number): void {
  if (count <= MOST_FILES) return;
  throw new PastLimit(`It holds more than ${MOST_FILES.toLocaleString("en")} files. Keep to the graph and its assets.`);
}
