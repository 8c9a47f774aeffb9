import type { GLTF } from "@gltf-transform/core";

const UNDERSTOOD = ["EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_animation_pointer"];

interface Extensible {
  readonly extensions?: Record<string, unknown>;
}

/** The parts of a file that keys and inverse bind matrices come from. */
function partsRead(json: GLTF.IGLTF): (Extensible | undefined)[] {
  const { animations = [], skins = [] } = json;
  const channels = animations.flatMap((animation) => animation.channels);
  const samplers = animations.flatMap((animation) => animation.samplers);
  const accessors = [
    ...samplers.flatMap(({ input, output }) => [input, output]),
    ...skins.flatMap(({ inverseBindMatrices }) => inverseBindMatrices ?? []),
  ].map((index) => json.accessors?.[index]);
  const views = accessors
    .flatMap((each) => [each?.bufferView, each?.sparse?.indices.bufferView, each?.sparse?.values.bufferView])
    .map((index) => json.bufferViews?.[index ?? -1]);
  const buffers = views.map((view) => json.buffers?.[view?.buffer ?? -1]);
  const targets = channels.map(({ target }) => target);
  return [animations, channels, targets, samplers, skins, accessors, views, buffers].flat();
}

/**
 * An unknown extension that a file's keys or skins need, without which they would read as zeros or noise. What its
 * meshes and materials require is for the engine to judge.
 */
export function findNeededExtension(json: GLTF.IGLTF): string | undefined {
  const unknown = (json.extensionsRequired ?? []).filter((name) => !UNDERSTOOD.includes(name));
  if (unknown.length === 0) return undefined;
  return partsRead(json)
    .flatMap((part) => Object.keys(part?.extensions ?? {}))
    .find((name) => unknown.includes(name));
}

/** Rewrites, in place, each channel that reaches a node through KHR_animation_pointer as the plain one that it equals. */
export function resolveNodePointers({ animations = [] }: GLTF.IGLTF): void {
  for (const { channels } of animations) {
    for (const { target } of channels) {
      const extension = target.extensions?.KHR_animation_pointer as { pointer?: unknown } | undefined;
      if (typeof extension?.pointer !== "string") continue;
      const [, node, path] = /^\/nodes\/(\d+)\/(translation|rotation|scale|weights)$/.exec(extension.pointer) ?? [];
      if (path) Object.assign(target, { node: Number(node), path });
    }
  }
}
