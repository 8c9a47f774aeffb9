/**
 * What shows that a pose holds a NaN. Its matrices cannot, since they give 0 in place of one. So does `localPose()` once
 * a scale is not finite, which leaves a rotation that is not of length 1, or a scale of 0.
 */
export function poseFaults(hero) {
  const pose = hero.localPose();
  return hero.graph.rig.joints.flatMap(({ name }, joint) => {
    const values = [...pose.subarray(10 * joint, 10 * joint + 10)];
    const isUnit = Math.abs(Math.hypot(...values.slice(3, 7)) - 1) < 0.01;
    return values.every(Number.isFinite) && isUnit && !values.slice(7).includes(0) ? [] : [`${name}: ${values.join()}`];
  });
}
