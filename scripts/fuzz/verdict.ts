// What counts as a fault. An input may be refused by a clear error of ours, or else must play without NaN.
import type { Diagnostic, Instance } from "@animgraph/runtime";
import type { Dice } from "./dice.ts";

/** Counts of whatever a target finds worth reporting. */
export type Tally = Record<string, number>;
export type Verdict = "accepted" | "refused";
/** One case. It throws for a fault. */
export type Target = (dice: Dice, tally: Tally) => Verdict | Promise<Verdict>;

class Fault extends Error {}

export function demand(holds: unknown, fault: string): asserts holds {
  if (!holds) throw new Fault(fault);
}

export function count(tally: Tally, name: string, more = 1): void {
  tally[name] = (tally[name] ?? 0) + more;
}

/** The engine's own words, which a `catch` may have wrapped in ours. */
const ENGINE_WORDS =
  /Cannot (read|set) propert|Cannot (convert|destructure|use 'in')|is not (a function|iterable)|call stack|Invalid (typed array|array|string) length|out of bounds|outside the bounds|allocation failed/;

/** Ours are whole sentences, and the engine's have no full stop. */
function isClear(error: unknown): boolean {
  if (!(error instanceof Error) || error instanceof Fault) return false;
  return /[.?]"?$/.test(error.message) && !ENGINE_WORDS.test(error.message);
}

/** For a `catch`: lets a clear error pass, and throws any other again. */
export function refusal(error: unknown): "refused" {
  if (!isClear(error)) throw error;
  return "refused";
}

export function checkDiagnostics(diagnostics: readonly Diagnostic[]): void {
  for (const { code, message } of diagnostics)
    demand(code !== "node-failed" && !ENGINE_WORDS.test(message), `A diagnostic hides a crash: ${message}`);
}

export function checkFinite(what: string, numbers: ArrayLike<number>): void {
  for (let at = 0; at < numbers.length; at++)
    if (!Number.isFinite(numbers[at])) throw new Fault(`${what} holds ${numbers[at]}.`);
}

/** At any depth of plain data. */
export function checkNoNaN(what: string, data: unknown): void {
  JSON.stringify(data, (key, value: unknown) => {
    demand(!Number.isNaN(value), `${what} holds NaN, at "${key}".`);
    return value;
  });
}

export function checkUpdate(instance: Instance): void {
  const { rootMotion, events, graph } = instance;
  checkFinite(
    "A curve",
    graph.curves.map((name) => instance.curve(name)),
  );
  checkFinite("The root motion", rootMotion.t);
  checkFinite("The root motion", rootMotion.r);
  for (const { weight } of events) demand(Number.isFinite(weight), "An event's weight is not finite.");
}

export function checkPose(instance: Instance): void {
  const local = instance.localPose();
  checkFinite("The local pose", local);
  // What is not finite is replaced on the way out, and a rotation that was would have lost its length.
  for (let at = 3; at < local.length; at += 10) {
    const squared = local[at]! ** 2 + local[at + 1]! ** 2 + local[at + 2]! ** 2 + local[at + 3]! ** 2;
    if (!(Math.abs(squared - 1) < 0.01)) throw new Fault(`A rotation is not of length 1, at ${at}: ${squared}.`);
  }
  checkFinite("A model matrix", instance.modelMatrices());
  checkFinite("A morph weight", instance.morphWeights());
}

export const isSame = (a: Uint8Array, b: Uint8Array): boolean => Buffer.compare(a, b) === 0;
