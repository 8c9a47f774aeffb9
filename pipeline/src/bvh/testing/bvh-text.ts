const POSITIONS = "Xposition Yposition Zposition";

/**
 * A BVH file of hips, a spine of 60 units and a leg of 100, times `scale`. Each frame lists the hips' position and
 * angles, the spine's angles and the leg's. With `bonePositions`, the spine and the leg have position channels too.
 */
export function bvhText({ frames, order = "ZXY", scale = 1, root = [0, 0, 0], bonePositions = false }) {
  const rotations = Array.from(order, (axis) => `${axis}rotation`).join(" ");
  const channels = (hasPosition) => `CHANNELS ${hasPosition ? `6 ${POSITIONS}` : "3"} ${rotations}`;
  const offset = (...lengths) => `OFFSET ${lengths.map((length) => length * scale).join(" ")}`;
  const joint = (name, from, to) => [
    `JOINT ${name}`,
    "{",
    offset(...from),
    channels(bonePositions),
    "End Site",
    "{",
    offset(...to),
    "}",
    "}",
  ];
  return [
    "HIERARCHY",
    "ROOT Hips",
    "{",
    offset(...root),
    channels(true),
    ...joint("Spine", [0, 20, 0], [0, 60, 0]),
    ...joint("Leg", [10, 0, 0], [0, -100, 0]),
    "}",
    "MOTION",
    `Frames: ${frames.length}`,
    "Frame Time: 0.5",
    ...frames.map((frame) => frame.join(" ")),
    "",
  ].join("\n");
}
