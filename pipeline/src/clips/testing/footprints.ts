import { Matrix4, Quaternion, Vector3 } from "three";

const ONE = new Vector3(1, 1, 1);
const MANNEQUIN = { leftFoot: "foot.L", leftToe: "toe.L", rightFoot: "foot.R", rightToe: "toe.R" };

/** The matrices of the pose that the mesh was skinned in, which mostly stands flat. */
export function skinnedPose({ joints, skins }) {
  const matrices = new Float32Array(16 * joints.length);
  for (const skin of skins)
    for (const [index, joint] of skin.joints.entries())
      new Matrix4()
        .fromArray(skin.inverseBindMatrices, 16 * index)
        .invert()
        .toArray(matrices, 16 * joint);
  return matrices;
}

/**
 * Measures how far each foot slides while it is on the floor, from model matrices and root motion alone. Make it while
 * the character stands with both feet flat, or pass the matrices of such a pose as `standing`. Then call `take` after
 * each update.
 *
 * A foot is on the floor while its heel or its ball is within `ceiling` metres of the height that it stands at. It goes
 * as far as the stiller of those that are, so it may roll and pivot.
 */
export class Footprints {
  /** Each time that a foot was on the floor: when it came down, and the most metres that it got from there. */
  steps = [];
  /** Where the character is, from its root motion. A test that moves it otherwise passes that to `take`. */
  position = new Vector3();
  rotation = new Quaternion();
  seconds = 0;

  constructor(hero, { joints = MANNEQUIN, standing = hero.modelMatrices(), ceiling = 0.005 } = {}) {
    const indexOf = (name) => hero.graph.rig.joints.findIndex((joint) => joint.name === name);
    this.hero = hero;
    this.ceiling = ceiling;
    this.feet = ["left", "right"].map((side) => {
      const [ankle, toe] = [indexOf(joints[`${side}Foot`]), indexOf(joints[`${side}Toe`])];
      const [ankleMatrix, toeMatrix] = [ankle, toe].map((joint) => new Matrix4().fromArray(standing, 16 * joint));
      const heel = new Vector3().setFromMatrixPosition(ankleMatrix).setY(0).applyMatrix4(ankleMatrix.invert());
      const ball = { joint: toe, local: new Vector3(), height: toeMatrix.elements[13] };
      return { side, points: [{ joint: ankle, local: heel, height: 0 }, ...(toe === ankle ? [] : [ball])] };
    });
  }

  /** The step that slid furthest. */
  get worst() {
    return this.steps.reduce((most, step) => (step.slide > most.slide ? step : most));
  }

  /** Moves the character by the latest update's root motion. `take` does so, unless it is told that this is done. */
  move() {
    const { t, r } = this.hero.rootMotion;
    this.position.add(new Vector3(...t).applyQuaternion(this.rotation));
    this.rotation.multiply(new Quaternion(...r));
  }

  take(seconds, { isMoved = false } = {}) {
    if (!isMoved) this.move();
    this.seconds += seconds;
    const matrices = this.hero.modelMatrices();
    const toWorld = new Matrix4().compose(this.position, this.rotation, ONE);
    for (const foot of this.feet) {
      const before = foot.low ?? [];
      foot.low = foot.points.map(({ joint, local, height }) => {
        const point = local
          .clone()
          .applyMatrix4(new Matrix4().fromArray(matrices, 16 * joint))
          .applyMatrix4(toWorld);
        return point.y - height <= this.ceiling ? point.setY(0) : undefined;
      });
      const moves = foot.low.flatMap((point, index) =>
        point && before[index] ? point.clone().sub(before[index]) : [],
      );
      if (!foot.low.some(Boolean)) foot.step = undefined;
      if (moves.length === 0) continue;
      if (!foot.step)
        this.steps.push((foot.step = { side: foot.side, from: this.seconds, drift: new Vector3(), slide: 0 }));
      foot.step.drift.add(moves.sort((a, b) => a.length() - b.length())[0]);
      foot.step.slide = Math.max(foot.step.slide, foot.step.drift.length());
    }
  }
}
