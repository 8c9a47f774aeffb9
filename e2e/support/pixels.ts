/** What a canvas has just drawn. With a gallery, the picture is also left there for a screenshot. */
export function pixelsOf(canvas: HTMLCanvasElement, gallery?: HTMLElement): Uint8ClampedArray {
  const { width, height } = canvas;
  const copy = Object.assign(document.createElement("canvas"), { width, height });
  const context = copy.getContext("2d")!;
  context.drawImage(canvas, 0, 0);
  gallery?.append(copy);
  return context.getImageData(0, 0, width, height).data;
}

export function countUnlike(a: Uint8ClampedArray, b: Uint8ClampedArray): number {
  let count = 0;
  for (let red = 0; red < a.length; red += 4) {
    if ([red, red + 1, red + 2].some((at) => Math.abs(a[at]! - b[at]!) > 12)) count++;
  }
  return count;
}
