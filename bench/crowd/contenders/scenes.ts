// What the engines' scenes have in common.
import { Logger, WebIO } from "@gltf-transform/core";
import type { Workload } from "../workload.ts";

/** Who animates a scene: the engine's own player, `bindModel`, or AnimGraph with a plain write of every joint's node. */
export type Player = "engine" | "bindModel" | "every node";

/** What else the game does: hangs a prop from a hand, reads every joint's place in each frame, or looks away. */
export type Use = "plain" | "prop" | "reading" | "off screen";

/** The camera sees a cube with this half size, around the origin or else far above it. */
export const VIEW = 1e4;
export const viewHeight = (use: Use) => (use === "off screen" ? 3 * VIEW : 0);

/** The last joint named a hand, or else the last of a skin. */
export function handOf({ rig: { joints, skins } }: Workload): number {
  const listed = skins[0]!.joints;
  return listed.findLast((joint) => /hand(?![a-z]{2})/i.test(joints[joint]!.name)) ?? listed.at(-1)!;
}

/** The character as a .glb without textures, which Node cannot decode, or clips, which take minutes to clone. */
export async function bareModel({ url, read, rig }: Workload): Promise<Uint8Array<ArrayBuffer>> {
  if (rig.skins.length === 0) throw new Error('The character has no skin. Leave "skinning" out of --only.');
  class Reader extends WebIO {
    protected override readURI(uri: string, type: "view"): Promise<Uint8Array<ArrayBuffer>>;
    protected override readURI(uri: string, type: "text"): Promise<string>;
    protected override async readURI(uri: string, type: "view" | "text") {
      const bytes = new Uint8Array(await read(new URL(uri)));
      return type === "view" ? bytes : new TextDecoder().decode(bytes);
    }
  }
  const io = new Reader().setLogger(new Logger(Logger.Verbosity.ERROR));
  const document = await io.read(url);
  for (const part of [...document.getRoot().listTextures(), ...document.getRoot().listAnimations()]) part.dispose();
  return io.writeBinary(document);
}

/** Returns the way to find a clone's joints. It binds one clone to learn that, so that no peer's model is ever bound. */
export function jointFinder<Clone, Node>(
  probe: Clone,
  nodesOf: (clone: Clone) => Node[],
  bind: (clone: Clone) => { readonly joints: readonly (Node | undefined)[] },
): (clone: Clone) => Node[] {
  const nodes = nodesOf(probe);
  const places = bind(probe).joints.map((node) => nodes.indexOf(node!));
  return (clone) => {
    const own = nodesOf(clone);
    return places.map((place) => own[place]!);
  };
}
