function plainPath(path: string): string {
  return path.normalize().replaceAll("\\", "/");
}

/** What is given under a path, or else under the only one that differs from it just in accents and slashes. */
export function byPath<Value>(files: Readonly<Record<string, Value>>, path: string): Value | undefined {
  if (Object.hasOwn(files, path)) return files[path];
  const alike = Object.keys(files).filter((each) => plainPath(each) === plainPath(path));
  return alike.length === 1 ? files[alike[0]!] : undefined;
}
