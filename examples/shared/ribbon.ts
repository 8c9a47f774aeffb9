/** A strip of triangles that an engine draws from both sides, unlit. Its owner rewrites the arrays in place. */
export interface Ribbon {
  readonly positions: Float32Array;
  /** Red, green, blue and opacity. */
  readonly colours: Float32Array;
  readonly indices: Uint16Array;
}
