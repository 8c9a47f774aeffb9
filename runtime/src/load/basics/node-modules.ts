// Node's modules are asked for at run time, so that a bundler finds nothing to resolve, warn of or polyfill. The
// runtime is built without Node's types, so the little that is used is declared here.

export interface Stats {
  readonly size: number;
  readonly mtimeMs: number;
  readonly ctimeMs: number;
  readonly ino: number;
  isFile(): boolean;
}

interface NodeModules {
  fs: {
    existsSync(path: string): boolean;
    createReadStream(path: string, options: { signal: AbortSignal }): AsyncIterable<Uint8Array>;
    promises: {
      readdir(path: string): Promise<string[]>;
      readFile(path: string, options: { signal: AbortSignal }): Promise<Uint8Array<ArrayBuffer>>;
      stat(path: string): Promise<Stats>;
    };
  };
  path: { basename(path: string): string; dirname(path: string): string; join(...parts: string[]): string };
  url: { fileURLToPath(url: string): string; pathToFileURL(path: string): { href: string } };
}

interface Host {
  readonly process?: { getBuiltinModule?<Name extends keyof NodeModules>(name: Name): NodeModules[Name] };
}

export function hasDisk(): boolean {
  return (globalThis as Host).process?.getBuiltinModule !== undefined;
}

export function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] {
  const found = (globalThis as Host).process?.getBuiltinModule?.(name);
  if (!found) throw new TypeError("Only Node 20.19 or later reads a path. Pass a whole URL.");
  return found;
}
