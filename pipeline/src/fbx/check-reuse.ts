// The interpreter copies an object for each way that leads to it, so a few shared links can ask for millions of copies.
import { type FBXObjectMap, getChildren } from "@babylonjs/loaders/FBX/interpreter/connections.js";
import { cleanFBXName, type FBXNode, findChildByName, getNodeArray } from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import { PastLimit } from "../files/check-size.ts";

const SCENE = 0;
const MOST_MODEL_COPIES = 50_000;
const MOST_KEY_COPIES = 1_000_000;

/** The top under which the repeats pass `most`, if they do. A curve counts once for each of its keys. */
function findExcess(map: FBXObjectMap, tops: readonly number[], kind: RegExp, most: number): number | undefined {
  const weight = (node: FBXNode) => getNodeArray(findChildByName(node, "KeyTime"))?.length || 1;
  const seen = new Set<number>();
  let copies = 0;
  for (const top of tops) {
    const above = new Set<number>();
    const steps = [{ id: top, isLeaving: false }];
    for (let step = steps.pop(); step; step = steps.pop()) {
      if (step.isLeaving) {
        above.delete(step.id);
        continue;
      }
      above.add(step.id);
      steps.push({ id: step.id, isLeaving: true });
      for (const { id, node, propertyName } of getChildren(map, step.id)) {
        if (!kind.test(node.name) || (node.name === "Model" && propertyName)) continue;
        if (seen.has(id)) copies += weight(node);
        if (copies > most) return top;
        seen.add(id);
        if (!above.has(id)) steps.push({ id, isLeaving: false });
      }
    }
  }
  return undefined;
}

export function checkReuse(map: FBXObjectMap): void {
  const past = (most: number, what: string) => `past the limit of ${most.toLocaleString("en")} repeated ${what}`;
  if (findExcess(map, [SCENE], /^Model$/, MOST_MODEL_COPIES) !== undefined) {
    throw new PastLimit(`Its instances go ${past(MOST_MODEL_COPIES, "objects")}. Export the character alone.`);
  }
  const takes = [...map.objects].filter(([, node]) => node.name === "AnimationStack").map(([id]) => id);
  const take = findExcess(map, takes, /^Animation/, MOST_KEY_COPIES);
  if (take === undefined) return;
  const name = cleanFBXName(String(map.objects.get(take)!.properties[1]?.value));
  throw new PastLimit(`The take “${name}” shares curves ${past(MOST_KEY_COPIES, "keys")}. Export fewer takes.`);
}
