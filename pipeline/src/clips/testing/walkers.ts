import { nameFeet } from "../feet/feet.ts";

const KEYS = 120;
const ANKLE = 0.08;

/** When each leg lands, as a share of the cycle. `side` is 0 on the left and 1 on the right. */
export const landings = {
  wave: (pair, side, pairs) => (0.1 + pair / (2 * pairs) + side / 2) % 1,
  backWave: (pair, side, pairs) => (1.1 - pair / (2 * pairs) + side / 2) % 1,
  trot: (pair, side) => (0.1 + (pair + side) / 2) % 1,
};

/** A foot's height and how far forward it is, at a phase since it landed. Planted, it goes back by `stroke`. */
function footAt(phase, { duty, stroke, eased }) {
  if (phase <= duty) {
    const share = phase / duty;
    return [0, stroke * (0.5 - (eased ? (1 - Math.cos(Math.PI * share)) / 2 : share))];
  }
  const share = (phase - duty) / (1 - duty);
  return [0.3 * Math.sin(Math.PI * share), stroke * (share - 0.5)];
}

function trackOf(target, positionAt) {
  const times = Float32Array.from({ length: KEYS + 1 }, (_, key) => key / KEYS);
  const values = Float32Array.from([...times].flatMap((time) => positionAt(time)));
  return { channel: "translation", target, interpolation: "linear", times, values };
}

/**
 * A body 1 m high on `pairs` pairs of legs, whose nodes rest `hover` above the floor. Each gait is a clip of a second
 * that walks in place at `speed`, `lift` above the floor. `paces` makes some feet go at a multiple of that speed.
 */
export function makeWalker(pairs, gaits, { hover = 0 } = {}) {
  const legs = Array.from({ length: 2 * pairs }, (_, at) => {
    const [pair, side] = [at >> 1, at % 2];
    return { pair, side, joint: `paw${at}`, x: side ? -0.2 : 0.2, z: 0.25 * ((pairs - 1) / 2 - pair) };
  });
  const joints = [
    ["root", -1, [0, 0, 0]],
    ["trunk", 0, [0, 1 + hover, 0]],
    ...legs.map(({ joint, x, z }) => [joint, 1, [x, ANKLE - 1, z]]),
  ].map(([name, parent, t], node) => ({ name, node, parent, bind: { t, r: [0, 0, 0, 1], s: [1, 1, 1] } }));
  const animations = Object.entries(gaits).map(([name, gait]) => {
    const { speed, duty = 0.6, landing = landings.wave, strides = 1, paces = {}, eased = false, lift = 0 } = gait;
    const paws = legs.map(({ pair, side, joint, x, z }, at) =>
      trackOf(2 + at, (time) => {
        const phase = (strides * time + 1 - landing(pair, side, pairs)) % 1;
        const [up, ahead] = footAt(phase, { duty, eased, stroke: ((paces[joint] ?? 1) * speed * duty) / strides });
        return [x, ANKLE - 1 + (speed === 0 ? 0 : up), z + ahead];
      }),
    );
    return { name, duration: 1, tracks: [trackOf(1, () => [0, 1 + lift, 0]), ...paws] };
  });
  const feet = nameFeet(legs.map(({ side, joint }) => ({ side: side ? "right" : "left", joint })));
  return { rig: { joints, animations, skins: [], morphs: [], humanoid: {}, hasMesh: true }, feet, legs };
}
