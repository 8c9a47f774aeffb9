import type { Animation, GraphDocument, Rig } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";

/** What to load, in a form that can be sent to a page. Files are URLs. */
export interface Sources {
  readonly character: string;
  /** Two gaits and the layer. By default they are chosen by their names. */
  readonly clips: readonly string[] | undefined;
  readonly thirdPerson: string;
}

/** Workload W. Per character and frame: two gaits blended equally, a third clip added at half weight, and matrices. */
export interface Workload {
  readonly url: string;
  readonly read: Read;
  readonly rig: Rig;
  readonly walk: Animation;
  readonly run: Animation;
  /** Made additive against its own first frame. */
  readonly layer: Animation;
}

export interface Assets {
  readonly given: Workload;
  /** W on the third-person sample's character. */
  readonly mannequin: Workload;
  readonly thirdPerson: GraphDocument;
}

export const FRAME_SECONDS = 1 / 60;
export const LAYER_WEIGHT = 0.5;

/** Characters that one library animates. */
export interface Crowd {
  /** Advances every character by one frame. */
  frame(): void;
  /** A character's column-major matrices, one after another. */
  matrices(character: number): number[];
}

/** How far a character is into its clips at the start, so that no two sample the same keys. */
export function headStart(character: number): number {
  return character * 0.137;
}

/** For each role, the first pattern that names a clip wins. */
const preferences = [
  [/^Walk_Loop$/, /^walk$/i, /walk/i],
  [/^Jog_Fwd_Loop$/, /^run$/i, /jog|run/i],
  [/^Idle_Talking_Loop$/, /^wave$/i, /idle/i],
];

function chooseClips(rig: Rig, names: Sources["clips"]): Partial<Animation[]> {
  const moving = rig.animations.filter(({ duration }) => duration > 0);
  if (names) {
    return names.map((wanted) => {
      const clip = moving.find(({ name }) => name === wanted);
      if (clip) return clip;
      throw new Error(`There is no moving clip "${wanted}". Choose from ${moving.map(({ name }) => name).join(", ")}.`);
    });
  }
  return preferences.map((patterns) => {
    const found = patterns.map((pattern) => moving.findIndex(({ name }) => pattern.test(name))).find((at) => at >= 0);
    return moving.splice(found ?? 0, 1)[0];
  });
}

type Read = (url: URL) => Promise<Uint8Array>;

async function loadWorkload(url: URL, read: Read, clips?: Sources["clips"]): Promise<Workload> {
  const rig = await readGltf(await read(url), (uri) => read(new URL(uri, url)));
  const [walk, run, layer] = chooseClips(rig, clips);
  if (!walk || !run || !layer) throw new Error("The character has fewer than three moving clips. Use one with more.");
  return { url: url.href, read, rig, walk, run, layer };
}

export async function loadAssets(sources: Sources, read: Read): Promise<Assets> {
  const text = new TextDecoder().decode(await read(new URL(sources.thirdPerson)));
  const thirdPerson = JSON.parse(text) as GraphDocument;
  return {
    given: await loadWorkload(new URL(sources.character), read, sources.clips),
    mannequin: await loadWorkload(new URL(thirdPerson.character!, sources.thirdPerson), read),
    thirdPerson,
  };
}
