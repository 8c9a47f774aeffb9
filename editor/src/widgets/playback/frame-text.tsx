import { type ComponentProps, useRef } from "react";
import type { PlayerSource } from "../../state/player/source.ts";
import { useEachFrame } from "../../state/workspace.ts";
import { setText } from "./draw-readings.ts";

/** Text that changes as time passes, written past React. */
export function FrameText({
  read,
  ...rest
}: ComponentProps<"span"> & { readonly read: (source: PlayerSource) => string }) {
  const element = useRef<HTMLSpanElement>(null);
  useEachFrame(({ source }) => element.current && setText(element.current, read(source)));
  return <span ref={element} {...rest} />;
}
