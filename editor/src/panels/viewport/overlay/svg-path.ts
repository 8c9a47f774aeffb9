import type { Pixel } from "../scene/lens.ts";

export const pointText = ({ x, y }: Pixel) => `${x.toFixed(1)} ${y.toFixed(1)}`;

export const polyline = (points: readonly Pixel[]) => `M${points.map(pointText).join("L")}`;
