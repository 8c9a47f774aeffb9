import type { Instance } from "../graph/instance/instance.ts";
import type { Rig } from "../rig/rig.ts";
import { checkSkins } from "./fit-rig.ts";
import type { Undo } from "./override.ts";

/** What an engine does to take skinning matrices directly. They are relative to the model's root. */
export interface SkinDriver<Node> {
  /** The indices of the skins that it writes. */
  readonly skins: readonly number[];
  /** All that is below the root and shows where its node is: rigid meshes, lights, cameras. */
  findCargo(): Node[];
  parentOf(node: Node): Node | null;
  /** Stops the engine from computing the matrices. Nothing is changed before this. */
  takeOver(): Undo;
  write(instance: Instance): void;
  /** Tells of a node that is posed from now on. */
  wake?(node: Node): void;
}

/** The joints whose nodes must be posed although no skin needs them: those with something on or below them. */
export class LiveJoints<Node> {
  /** In the rig's order, with a gap for each joint that rests. */
  readonly nodes: (Node | undefined)[];
  isEmpty = true;
  private readonly indices: ReadonlyMap<Node | undefined, number>;
  private readonly driver: SkinDriver<Node>;

  constructor(rig: Rig, joints: readonly (Node | undefined)[], driver: SkinDriver<Node>, former?: LiveJoints<Node>) {
    checkSkins(rig, driver.skins);
    this.nodes = joints.map(() => undefined);
    this.indices = new Map(joints.map((node, index) => [node, index]));
    this.driver = driver;
    this.add([...driver.findCargo(), ...(former?.nodes ?? [])]);
  }

  /** Takes in every joint at or above these nodes, and tells whether any was new. */
  add(nodes: readonly (Node | undefined)[]): boolean {
    let hasGrown = false;
    for (const start of nodes) {
      for (let node: Node | null | undefined = start; node; node = this.driver.parentOf(node)) {
        const index = this.indices.get(node);
        if (index === undefined) continue;
        if (this.nodes[index]) break;
        this.nodes[index] = node;
        this.driver.wake?.(node);
        this.isEmpty = false;
        hasGrown = true;
      }
    }
    return hasGrown;
  }
}
