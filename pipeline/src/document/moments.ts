import { asObject } from "./json.ts";

export interface Moment {
  readonly name: string;
  readonly time: number;
  readonly end: number | undefined;
}

/** An event or a marker, whatever the file holds in its place. */
export function readMoment(stored: unknown): Moment {
  const { name, time, end } = asObject(stored);
  return {
    name: typeof name === "string" ? name : "",
    time: typeof time === "number" ? time : 0,
    end: typeof end === "number" ? end : undefined,
  };
}
