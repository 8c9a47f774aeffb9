/** Frames a second. It falls on no clip's keys. */
const RATE = 47;

/**
 * Plays two graphs side by side. For each frame, it gives the most millimetres between a joint of one and of the other
 * in model space, or between the distances that they have gone in that second. The second's body is `size` times as
 * large, and is measured at the first's size.
 */
export function gapsBetween(graphs, { frames, size = 1, direct = () => {} }) {
  const heroes = graphs.map((graph) => graph.createInstance());
  let drift = [0, 0, 0];
  return Array.from({ length: frames }, (_, frame) => {
    const [a, b] = heroes.map((hero) => {
      direct(hero, frame);
      hero.update(1 / RATE);
      return hero.modelMatrices().slice();
    });
    const [own, other] = heroes.map(({ rootMotion }) => rootMotion.t);
    drift = drift.map((sum, axis) => (frame % RATE === 0 ? 0 : sum) + own[axis] - other[axis] / size);
    let worst = Math.hypot(...drift);
    for (let at = 12; at < a.length; at += 16)
      worst = Math.max(worst, Math.hypot(...[0, 1, 2].map((axis) => a[at + axis] - b[at + axis] / size)));
    return 1000 * worst;
  });
}
