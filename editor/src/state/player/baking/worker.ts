import type { Rig } from "@animgraph/runtime";
import { shapeOrder } from "@animgraph/runtime/authoring";
import { readOrder, type Request } from "./messages.ts";

const rigs: Rig[] = [];

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  rigs.push(...data.rigs);
  postMessage(shapeOrder(readOrder(data.order, rigs)));
});
