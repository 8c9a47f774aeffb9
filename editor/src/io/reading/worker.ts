import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import { tasks, type Tasks } from "@animgraph/pipeline/import/tasks.ts";

export type Request = { [Name in keyof Tasks]: { name: Name; input: Parameters<Tasks[Name]>[0] } }[keyof Tasks];
export type Reply = { readonly result: unknown } | { readonly problem: readonly string[] };

async function answer(request: Request) {
  const reply = (message: Reply, transfer: ArrayBuffer[] = []) => postMessage(message, { transfer });
  try {
    if (request.name === "unzip") return reply({ result: await tasks.unzip(request.input) });
    const result = await tasks.readModel(request.input);
    const { bytes, resources } = result.character;
    reply({ result }, [...new Set([bytes, ...resources.values()].map(({ buffer }) => buffer))]);
  } catch (error) {
    reply({ problem: describeError(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => void answer(data));
