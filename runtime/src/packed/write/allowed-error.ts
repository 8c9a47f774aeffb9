/** In millimetres. */
export const DEFAULT_ERROR = 1;
const LEAST_ERROR = 0.01;
const MOST_ERROR = 100;

/** What to do instead, if clips cannot be packed to this error. */
export function errorProblem(error: number): string | undefined {
  const isValid = error >= LEAST_ERROR && error <= MOST_ERROR;
  return isValid ? undefined : `Give millimetres from ${LEAST_ERROR} to ${MOST_ERROR}, as in 0.5.`;
}
