/** After a stall or a hidden tab, playback resumes where it was and does not leap ahead. */
const LONGEST_FRAME_SECONDS = 0.25;

/** While started, calls `tick` in each of the browser's frames with the seconds since the one before. */
export function createTicker(tick: (seconds: number) => void) {
  let request: number | undefined;
  const requestFrame = (previous?: number) => {
    request = requestAnimationFrame((now) => {
      requestFrame(now);
      if (previous !== undefined) tick(Math.min((now - previous) / 1000, LONGEST_FRAME_SECONDS));
    });
  };
  return {
    start: () => {
      if (request === undefined) requestFrame();
    },
    stop: () => {
      if (request !== undefined) cancelAnimationFrame(request);
      request = undefined;
    },
  };
}
