import { describeKeys } from "../../ui/keys.ts";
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
