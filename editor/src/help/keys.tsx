import { describeKeys } from "../commands/shortcuts.ts";
import "./help.css";

export function Keys({ keys = [] }: { readonly keys: readonly string[] | undefined }) {
  return (
    <span className="keys">
      {keys.map((each) => (
        <kbd key={each}>{describeKeys(each)}</kbd>
      ))}
    </span>
  );
}
