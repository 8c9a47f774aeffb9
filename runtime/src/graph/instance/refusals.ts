// The errors of an instance's hot methods, which stay small enough to inline without them.
import { quote } from "../../format/diagnostics.ts";
import type { Rig } from "../../rig/rig.ts";

export function refuseStep(dt: unknown): never {
  throw new RangeError(`update() cannot step by ${quote(dt)}. Pass the seconds since the last update, 0 or more.`);
}

export function refusePlacement(): never {
  throw new RangeError("place() takes finite numbers: [x, y, z], a quaternion [x, y, z, w], and a scale above 0.");
}

export function refuseSkin({ skins }: Rig, skin: unknown): never {
  const fix =
    skins.length > 0 ? `Pass a whole number from 0 to ${skins.length - 1}.` : "It has none: use modelMatrices().";
  throw new RangeError(`The character has no skin ${quote(skin)}. ${fix}`);
}

export function refuseRoom(floats: number, out: Float32Array, offset: unknown): never {
  throw new RangeError(
    `The skin's ${floats} numbers do not fit at ${quote(offset)} in an array of ${out.length}. Pass a longer one.`,
  );
}

export function refuseDisposed(): never {
  throw new Error("This instance was disposed. Make another with graph.createInstance().");
}
