// Follows the pose kernels through one pose, and so learns how any node, custom ones too, really mixed its clips.
import { ClipPlayer } from "../../graph/clips/clip-player.ts";
import { Inertializer } from "../../graph/blending/inertializer.ts";
import type { Instance } from "../../graph/instance/instance.ts";
import type { Address, Kernels } from "../../pose/heap.ts";
import { GROUP_FLOATS, LANES, SCALAR_INDEX } from "../../pose/layout.ts";
import { type MirrorKernels, mirrorKernelsOf } from "../../pose/mirror/kernels.ts";
import { ROW_VECTORS } from "../../rig/mirror.ts";
import { poseAside } from "./pose-aside.ts";
import { override } from "../../binding/override.ts";

/** Without a player, it is the bind pose. */
interface Ingredient {
  readonly player: ClipPlayer | undefined;
  readonly isAdded: boolean;
  readonly weight: number;
}

/** What a pose is made of, by joint. */
export type Mix = (joint: number) => readonly Ingredient[];

type Term = readonly [mix: Mix, weightAt: (joint: number) => number, isAdded?: boolean];

const bindPose: Mix = () => [{ player: undefined, isAdded: false, weight: 1 }];

function sumOf(...terms: Term[]): Mix {
  const known: Ingredient[][] = [];
  const sumAt = (joint: number) => {
    const sum: Ingredient[] = [];
    for (const [mix, weightAt, adds = false] of terms) {
      for (const part of mix(joint)) {
        const isAdded = adds || part.isAdded;
        const at = sum.findIndex((each) => each.player === part.player && each.isAdded === isAdded);
        const weight = (sum[at]?.weight ?? 0) + part.weight * weightAt(joint);
        sum[at < 0 ? sum.length : at] = { player: part.player, isAdded, weight };
      }
    }
    return sum;
  };
  return (joint) => (known[joint] ??= sumAt(joint));
}

/** The mix of the pose that an instance shows. */
export function traceMix(instance: Instance): Mix {
  const { program } = instance;
  const { rig } = instance.graph;
  const { heap } = program.space;
  const mixes = new Map<Address, Mix>();
  const mixIn = (buffer: Address) => mixes.get(buffer) ?? bindPose;
  const plain = { ...heap.kernels, ...mirrorKernelsOf(heap) };
  const weightsOf = (scalar: number, mask: Address = 0) => {
    const weight = heap.f64[SCALAR_INDEX + scalar]!;
    const shares = mask === 0 ? undefined : heap.f32.slice(mask >> 2, (mask >> 2) + rig.joints.length);
    return (joint: number) => weight * (shares?.[joint] ?? 1);
  };
  let sampling: ClipPlayer | undefined;

  const kernels: Partial<Kernels> = {
    sample(out, clip) {
      const only = [{ player: sampling, isAdded: sampling?.delta !== undefined, weight: 1 }];
      mixes.set(out, () => only);
      plain.sample(out, clip);
    },
    copy(out, from) {
      mixes.set(out, mixIn(from));
      plain.copy(out, from);
    },
    blend(out, a, b, mask) {
      const weightAt = weightsOf(0, mask);
      mixes.set(out, sumOf([mixIn(a), (joint) => 1 - weightAt(joint)], [mixIn(b), weightAt]));
      plain.blend(out, a, b, mask);
    },
    blendThree(out, a, b, c) {
      mixes.set(out, sumOf(...[a, b, c].map((buffer, index): Term => [mixIn(buffer), weightsOf(index)])));
      plain.blendThree(out, a, b, c);
    },
    add(out, base, delta, mask) {
      mixes.set(out, sumOf([mixIn(base), () => 1], [mixIn(delta), weightsOf(0, mask), true]));
      plain.add(out, base, delta, mask);
    },
    subtract(out, pose, reference) {
      mixes.set(out, sumOf([mixIn(pose), () => 1, true], [mixIn(reference), () => -1, true]));
      plain.subtract(out, pose, reference);
    },
  };
  const mirroring: MirrorKernels = {
    mirror(out, pose, table) {
      const mix = mixIn(pose);
      mixes.set(out, (joint) => {
        const start = heap.i32[(table >> 2) + (joint >> 2) * ROW_VECTORS * LANES + (joint & 3)]! >> 2;
        return mix(Math.floor(start / GROUP_FLOATS) * LANES + (start % GROUP_FLOATS));
      });
      plain.mirror(out, pose, table);
    },
  };
  // oxlint-disable-next-line typescript/unbound-method
  const { sample } = ClipPlayer.prototype;

  return poseAside(instance, (state) => {
    const undoings = [
      override(heap.kernels, kernels),
      override(mirrorKernelsOf(heap), mirroring),
      override(ClipPlayer.prototype, {
        sample(this: ClipPlayer, ...given) {
          // oxlint-disable-next-line typescript/no-this-alias
          sampling = this;
          sample.apply(this, given);
        },
      }),
      // A remembered pose would skip the sampling, and what is left of a cut belongs to no clip.
      override(Inertializer.prototype, { recall: () => false, apply() {} }),
    ];
    try {
      return mixIn(program.pose(state));
    } finally {
      for (const undo of undoings) undo();
    }
  });
}
