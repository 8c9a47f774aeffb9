/** One attribute of a mesh's vertices. */
export interface VertexAttribute {
  readonly name: string;
  /** The numbers per vertex. */
  readonly size: number;
  readonly values: ArrayLike<number>;
}

/** Packs attributes into one vertex buffer. WebGPU allows eight, which a normal-mapped crowd would pass with one each. */
export function interleave(attributes: readonly VertexAttribute[], vertices: number) {
  const stride = attributes.reduce((sum, { size }) => sum + size, 0);
  const data = new Float32Array(vertices * stride);
  let next = 0;
  const layout = attributes.map(({ name, size, values }) => {
    const offset = next;
    next += size;
    for (let vertex = 0; vertex < vertices; vertex++) {
      for (let part = 0; part < size; part++) data[vertex * stride + offset + part] = values[vertex * size + part]!;
    }
    return { name, size, offset };
  });
  return { data, stride, layout };
}
