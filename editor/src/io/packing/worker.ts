import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import type { Bytes } from "@animgraph/pipeline/files/model-file.ts";
import { cleanPath } from "@animgraph/pipeline/files/paths.ts";
import { zipFiles } from "@animgraph/pipeline/files/zip.ts";
import { PackError } from "@animgraph/pipeline/pack/pack-error.ts";
import { packGame } from "@animgraph/pipeline/pack/pack-game.ts";
import { measureSavings, type Savings } from "@animgraph/pipeline/pack/savings.ts";
import { findFile, type ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import { importNodes } from "../served/import-nodes.ts";

export interface Request {
  readonly fileName: string;
  /** The graph and all that it needs. */
  readonly files: ProjectFiles;
  /** The needed paths that the project lacks, for which another model's file of that name must not be taken. */
  readonly missing: readonly string[];
  readonly standIn: string;
  /** In millimetres. */
  readonly error: number;
  /** Functions cannot be posted, so the worker imports the custom nodes itself. */
  readonly nodesAddress: string | undefined;
}

export type Step = "reading" | "character" | "clips" | "measuring";

export interface GameZip {
  readonly zip: Blob;
  readonly savings: Savings;
}

export type Reply = { readonly step: Step } | { readonly result: GameZip } | { readonly problems: readonly string[] };

const reply = (message: Reply) => postMessage(message);

function read({ files, missing }: Request, path: string): Bytes {
  const bytes = missing.includes(cleanPath(path)) ? undefined : findFile(files, path);
  if (!bytes) throw new Error("It is not in the project. Drop it on the page.");
  return bytes;
}

async function loadNodes(address: string) {
  try {
    return await importNodes(address);
  } catch (cause) {
    const advice = "Check that animgraph edit is running, then reload this page.";
    throw new Error(`Could not load the custom nodes. ${advice}`, { cause });
  }
}

async function pack(request: Request): Promise<GameZip> {
  const { fileName, standIn, error, nodesAddress } = request;
  const nodes = nodesAddress === undefined ? [] : await loadNodes(nodesAddress);
  const onStep = (step: Step) => reply({ step });
  const game = await packGame(fileName, (path) => read(request, path), { error, nodes, standIn, onStep });
  onStep("measuring");
  return { zip: zipFiles(new Map([[cleanPath(fileName), game.graph], ...game.files])), savings: measureSavings(game) };
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  pack(data).then(
    (result) => reply({ result }),
    // Only its message names the file.
    (error: unknown) => reply({ problems: describeError(error instanceof PackError ? error.message : error) }),
  );
});
