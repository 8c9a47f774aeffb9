import { setImmediate } from "node:timers/promises";

const WARM_UP_MICROSECONDS = 1_500_000;
const ROUND_MICROSECONDS = 150_000;
const ROUNDS = 11;

export type Call = () => unknown;

/** Microseconds of processor time for each call, since on a busy machine the wall clock also counts other programs. */
async function timeOf(call: Call, repeats: number): Promise<number> {
  // Weak references let go only between tasks.
  await setImmediate();
  const start = process.cpuUsage();
  for (let repeat = 0; repeat < repeats; repeat++) call();
  const { user, system } = process.cpuUsage(start);
  return Math.max(1, user + system) / repeats;
}

/** Warms a call up, and returns how many of it fill a round. */
async function warmUp(call: Call): Promise<number> {
  let repeats = 1;
  for (let spent = 0; spent < WARM_UP_MICROSECONDS; ) {
    const time = await timeOf(call, repeats);
    spent += time * repeats;
    repeats = Math.ceil(Math.min(4 * repeats, ROUND_MICROSECONDS / time));
  }
  return repeats;
}

/** Each call's microseconds in each round. They take turns, so that a change in the machine's load falls on all alike. */
export async function timeCalls(calls: readonly Call[]): Promise<number[][]> {
  const timings = [];
  for (const call of calls) timings.push({ call, repeats: await warmUp(call), rounds: [] as number[] });
  for (let round = 0; round < ROUNDS; round++) {
    for (const { call, repeats, rounds } of timings) rounds.push(await timeOf(call, repeats));
  }
  return timings.map(({ rounds }) => rounds);
}
