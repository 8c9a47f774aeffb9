type Rgb = readonly [red: number, green: number, blue: number];

/** The theme's colours, as the scene needs them. */
export interface Palette {
  readonly grid: Rgb;
  readonly accent: Rgb;
  readonly isDark: boolean;
}

export function readPalette(element: HTMLElement): Palette {
  const style = getComputedStyle(element);
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  // Painting a pixel lets the browser parse the token, in whatever notation it is written.
  const read = (token: string): Rgb => {
    if (!context) return [0.5, 0.5, 0.5];
    context.fillStyle = style.getPropertyValue(token);
    context.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0] = context.getImageData(0, 0, 1, 1).data;
    return [red / 255, green / 255, blue / 255];
  };
  const isDark = read("--color-viewport")[1] < 0.5;
  return { grid: read("--color-text-faint"), accent: read("--color-accent"), isDark };
}
