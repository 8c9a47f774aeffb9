// A small float64 glTF player. It knows only the file, so it shares none of the generator's assumptions.
import { NodeIO } from "@gltf-transform/core";
import { Matrix4, Quaternion, Vector3 } from "three";

export function elements(accessor) {
  return Array.from({ length: accessor.getCount() }, (_, index) => accessor.getElement(index, []));
}

const lerp = (a, b, weight) => a.map((value, index) => value + (b[index] - value) * weight);

function slerp(a, b, weight) {
  return new Quaternion(...a).slerp(new Quaternion(...b), weight).toArray();
}

export async function readModel(bytes) {
  const file = (await new NodeIO().readBinary(bytes)).getRoot();
  const [skin] = file.listSkins();
  const joints = skin?.listJoints() ?? file.listNodes();

  function channels(clip) {
    const animation = file.listAnimations().find((candidate) => candidate.getName() === clip);
    return animation.listChannels().map((channel) => {
      const times = elements(channel.getSampler().getInput()).flat();
      const numbers = elements(channel.getSampler().getOutput()).flat();
      const size = numbers.length / times.length;
      return {
        target: `${channel.getTargetNode().getName()}/${channel.getTargetPath()}`,
        interpolation: channel.getSampler().getInterpolation(),
        times,
        values: times.map((_, key) => numbers.slice(key * size, (key + 1) * size)),
      };
    });
  }

  const restPose = Object.fromEntries(
    joints.flatMap((joint) => [
      [`${joint.getName()}/translation`, joint.getTranslation()],
      [`${joint.getName()}/rotation`, joint.getRotation()],
    ]),
  );

  /** Returns a function from a phase to local values by `joint/path`. Root travel adds up over cycles. */
  function player(clip) {
    const tracks = channels(clip);
    return (phase) => {
      const pose = { ...restPose };
      for (const { target, times, values } of tracks) {
        const place = (phase % 1) * (times.length - 1);
        const key = Math.floor(place);
        pose[target] = (target.endsWith("rotation") ? slerp : lerp)(values[key], values[key + 1], place - key);
        if (target === "root/translation") {
          pose[target] = pose[target].map((value, axis) => value + Math.floor(phase) * values.at(-1)[axis]);
        }
      }
      return pose;
    };
  }

  /** Lerps translations, root travel included, and nlerps rotations. */
  function blend(a, b, weight) {
    const mix = (target) => {
      if (!target.endsWith("rotation")) return lerp(a[target], b[target], weight);
      const sign = Math.sign(new Quaternion(...a[target]).dot(new Quaternion(...b[target])));
      const nearer = b[target].map((value) => value * sign);
      return new Quaternion(...lerp(a[target], nearer, weight)).normalize().toArray();
    };
    return Object.fromEntries(Object.keys(restPose).map((target) => [target, mix(target)]));
  }

  function worldMatrices(pose) {
    const world = new Map();
    for (const joint of joints) {
      const name = joint.getName();
      const local = new Matrix4()
        .makeRotationFromQuaternion(new Quaternion(...pose[`${name}/rotation`]).normalize())
        .setPosition(...pose[`${name}/translation`]);
      world.set(name, local.premultiply(world.get(joint.getParentNode()?.getName()) ?? new Matrix4()));
    }
    return world;
  }

  const primitives = file.listMeshes().flatMap((mesh) => mesh.listPrimitives());

  const inverseBinds =
    skin && elements(skin.getInverseBindMatrices()).map((numbers) => new Matrix4().fromArray(numbers));
  const footVertices = primitives.flatMap((primitive) => {
    const owners = elements(primitive.getAttribute("JOINTS_0")).map(([joint]) => joint);
    return elements(primitive.getAttribute("POSITION"))
      .map((position, index) => ({
        joint: joints[owners[index]].getName(),
        local: new Vector3(...position).applyMatrix4(inverseBinds[owners[index]]),
      }))
      .filter(({ joint }) => /^(foot|toe)\./.test(joint));
  });

  /** The skinned vertices of one foot, whose pieces are rigid. */
  function footPoints(pose, side) {
    const world = worldMatrices(pose);
    return footVertices
      .filter(({ joint }) => joint.endsWith(side))
      .map(({ joint, local }) => local.clone().applyMatrix4(world.get(joint)));
  }

  const vertices = primitives.flatMap((primitive) => {
    const [owners, weights] = ["JOINTS_0", "WEIGHTS_0"].map((name) => elements(primitive.getAttribute(name)));
    return elements(primitive.getAttribute("POSITION")).map((position, index) =>
      owners[index].flatMap((joint, slot) => {
        const local = new Vector3(...position).applyMatrix4(inverseBinds[joint]);
        return weights[index][slot] > 0 ? { joint, weight: weights[index][slot], local } : [];
      }),
    );
  });

  /** Every skinned vertex. */
  function bodyPoints(pose) {
    const world = [...worldMatrices(pose).values()];
    const moved = new Vector3();
    return vertices.map((influences) => {
      const point = new Vector3();
      for (const { joint, weight, local } of influences) {
        point.addScaledVector(moved.copy(local).applyMatrix4(world[joint]), weight);
      }
      return point;
    });
  }

  return { file, channels, restPose, player, blend, worldMatrices, primitives, footPoints, bodyPoints };
}
