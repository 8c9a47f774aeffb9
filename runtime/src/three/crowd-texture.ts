import { Box2, DataTexture, FloatType, RGBAFormat, type Texture, type WebGLRenderer } from "three";
import type { RowUploader } from "../binding/crowd/changed-rows.ts";
import type { PoseSheet } from "../binding/crowd/pose-sheet.ts";

const TEXEL_BYTES = 16;

/** What is used of a WebGPURenderer. Where it has fallen back to WebGL, it has no device. */
interface NodeRenderer {
  readonly isWebGPURenderer: true;
  readonly backend: {
    readonly device?: { queue: { writeTexture(to: object, data: Float32Array, layout: object, size: object): void } };
    get(texture: Texture): { texture: unknown };
  };
  initTexture(texture: Texture): void;
}

export type Renderer = WebGLRenderer | NodeRenderer;

/** A sheet on the GPU. */
export class PoseTexture implements RowUploader {
  readonly texture: DataTexture;
  private readonly sheet: PoseSheet;
  /** Never drawn with, so WebGLRenderer copies from its array. */
  private readonly source: DataTexture;
  private readonly region = new Box2();
  private readonly write = {
    to: { texture: undefined as unknown, origin: { x: 0, y: 0 } },
    layout: { offset: 0, bytesPerRow: 0 },
    size: { width: 0, height: 0 },
  };
  private renderer: Renderer | undefined;

  constructor(sheet: PoseSheet) {
    this.sheet = sheet;
    this.texture = new DataTexture(sheet.data, sheet.width, sheet.rows, RGBAFormat, FloatType);
    this.source = new DataTexture(sheet.data, sheet.width, sheet.rows, RGBAFormat, FloatType);
  }

  /** Brings a renderer's copy up to date. */
  upload(renderer: Renderer): void {
    if (renderer !== this.renderer) {
      // It has missed the rows that another renderer took.
      this.renderer = renderer;
      this.texture.needsUpdate = true;
      renderer.initTexture(this.texture);
    }
    this.sheet.changed.flush(this);
  }

  uploadRows(first: number, count: number): void {
    const { texture, sheet, region } = this;
    const renderer = this.renderer!;
    if (!("isWebGPURenderer" in renderer)) {
      region.min.set(0, first);
      region.max.set(sheet.width, first + count);
      renderer.copyTextureToTexture(this.source, texture, region, region.min);
    } else if (renderer.backend.device) {
      // WebGPURenderer has no call of its own that uploads part of a texture.
      const { to, layout, size } = this.write;
      to.texture = renderer.backend.get(texture).texture;
      to.origin.y = first;
      layout.bytesPerRow = sheet.width * TEXEL_BYTES;
      layout.offset = first * layout.bytesPerRow;
      size.width = sheet.width;
      size.height = count;
      renderer.backend.device.queue.writeTexture(to, sheet.data, layout, size);
    } else texture.needsUpdate = true;
  }
}
