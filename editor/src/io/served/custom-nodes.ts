import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import type { Behaviour, NodeDefinition } from "@animgraph/runtime";
import { addCustomNodes } from "../../state/page/catalog.ts";
import { notify } from "../../ui/notices.ts";
import { importNodes } from "./import-nodes.ts";
import { fetchNodesAddress } from "./server.ts";

const STEPS = ["measure", "advance", "collect", "pose"] as const;

/** A step that throws is reported once and then skipped, so that the editor stays in use while it is fixed. */
function guarded(definition: NodeDefinition): NodeDefinition {
  const guard = (name: string, step: Behaviour["measure"]): Behaviour["measure"] => {
    let hasFailed = false;
    return (state) => {
      try {
        if (!hasFailed) step?.(state);
      } catch (error) {
        hasFailed = true;
        const lines = [...describeError(error), "Fix its module, then reload this page."];
        notify({ severity: "error", title: `${definition.name} failed in its ${name} step`, lines });
      }
    };
  };
  return {
    ...definition,
    build(node) {
      const behaviour = definition.build(node);
      const steps = STEPS.filter((name) => behaviour[name]).map(
        (name) => [name, guard(name, behaviour[name])] as const,
      );
      return { ...behaviour, ...Object.fromEntries(steps) };
    },
  };
}

let loadedAddress: string | undefined;

/** Where the custom nodes that the page plays came from, if it has any. */
export const customNodesAddress = () => loadedAddress;

/** Adds the nodes of `animgraph edit --nodes`, which the server has checked. Reports its own errors. */
export async function loadCustomNodes(): Promise<void> {
  try {
    const address = await fetchNodesAddress();
    if (address === undefined) return;
    addCustomNodes((await importNodes(address)).map(guarded));
    loadedAddress = address;
  } catch (error) {
    const lines = [...describeError(error), "Fix the module, then reload this page. The graph keeps its custom nodes."];
    notify({ severity: "error", title: "Could not load the custom nodes", lines, outlivesGraph: true });
  }
}
