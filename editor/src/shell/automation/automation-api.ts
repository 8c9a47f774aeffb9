import type { GraphDocument, ParameterValue } from "@animgraph/runtime";

/** One joint, local to its parent, in the form that `animgraph eval` prints. */
export interface DisplayedJoint {
  name: string;
  /** The node's index in the glTF file. */
  node: number;
  t: number[];
  r: number[];
  s: number[];
}

/** `window.animgraph`, on a page opened with `?automation`. See docs/automation.md. */
interface Automation {
  /** Resolves when no file is loading and the viewport has drawn the current pose, or has found that it cannot. */
  ready(): Promise<void>;
  pause(): void;
  play(): void;
  /** Goes back to time 0, and keeps the parameters' values. */
  restart(): void;
  /** Pauses, then runs `frames` updates (1 by default) of `dt` seconds (1/60 by default). */
  step(frames?: number, dt?: number): void;
  setParameter(name: string, value: ParameterValue): void;
  /** A copy of the open document, as it would be exported. */
  document(): GraphDocument;
  /** The paths of the active states, the current one first, as a game reads them from `instance.states`. */
  states(): string[];
  /** The `modelMatrices()` of the character on show. It needs no WebGL, and is empty without a character. */
  matrices(): number[];
  /** The joints as the viewport's Babylon.js nodes hold them. Throws when the viewport shows no character. */
  joints(): DisplayedJoint[];
  /** Where root motion has taken the character on show, even if the viewport keeps it in place. */
  position(): number[];
}

declare global {
  interface Window {
    /** Only on a page opened with `?automation`. */
    animgraph?: Automation;
  }
}
