import type { Links } from "./linked-graphs.ts";
import { cleanPath } from "./paths.ts";

const urlOf = (path: string) => JSON.stringify(cleanPath(path).split("/").map(encodeURIComponent).join("/"));

/** A module that loads a graph from the files beside it. Names appear in it as string literals only. */
export function loadingSnippet(graph: string, character: string, { clipFiles, graphs }: Links): string {
  const referenced = graphs.map((path) => `    [${JSON.stringify(path)}]: await readGraph(${urlOf(path)}),\n`).join("");
  const clips = clipFiles.map((path) => `    [${JSON.stringify(path)}]: await readRig(${urlOf(path)}),\n`).join("");
  return `// const hero = (await loadGraph()).createInstance();
// Each frame, call hero.update(seconds) and read hero.localPose() or hero.modelMatrices().
// With Babylon.js, bindModel from "@animgraph/runtime/babylon" poses the model for you.
import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";

async function fetchBytes(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(\`Could not load \${url}: \${response.status}\`);
  return new Uint8Array(await response.arrayBuffer());
}

// In Node, pass readFile from "node:fs/promises".
export async function loadGraph(read = fetchBytes, folder = import.meta.url) {
  async function readRig(path) {
    const url = new URL(path, folder);
    return readGltf(await read(url), { resolve: (uri) => read(new URL(uri, url)) });
  }
  async function readGraph(path) {
    return JSON.parse(new TextDecoder().decode(await read(new URL(path, folder))));
  }
  const graphs = {${referenced && `\n${referenced}  `}};
  const files = {${clips && `\n${clips}  `}};
  return compile(await readGraph(${urlOf(graph)}), await readRig(${urlOf(character)}), { files, graphs });
}
`;
}
