import { ChevronRight } from "lucide-react";
import { useRef } from "react";
import { useCompiledGraph, useEachFrame } from "../../state/workspace.ts";
import { setBar, setText } from "../../widgets/playback/draw-readings.ts";

/** What `curve()` gives a game, under the values that it sets. */
export function CurveValues() {
  const { curves } = useCompiledGraph();
  if (curves.length === 0) return null;
  return (
    <details className="parameter-group" open>
      <summary>
        <ChevronRight size={12} aria-hidden />
        Curves
      </summary>
      {curves.map((name) => (
        <CurveValue key={name} name={name} />
      ))}
    </details>
  );
}

function CurveValue({ name }: { readonly name: string }) {
  const [bar, text] = [useRef<HTMLSpanElement>(null), useRef<HTMLSpanElement>(null)];
  useEachFrame(({ source: { instance } }) => {
    // A preview, or a frame from before an edit, may lack it.
    const value = instance.graph.curves.includes(name) ? instance.curve(name) : 0;
    if (bar.current) setBar(bar.current, value);
    if (text.current) setText(text.current, value.toFixed(2));
  });
  return (
    <div className="curve-reading">
      <span className="truncate" title={name}>
        {name}
      </span>
      <span className="curve-reading-bar">
        <span ref={bar} />
      </span>
      <span ref={text} role="timer" aria-label={`Curve ${name}`} />
    </div>
  );
}
