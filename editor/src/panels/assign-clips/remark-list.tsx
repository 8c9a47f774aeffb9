import type { Remark } from "@animgraph/pipeline/o3de/xml/remarks.ts";
import { SeverityIcon } from "../../ui/severity-icon.tsx";

export function RemarkList({ remarks }: { readonly remarks: readonly Remark[] }) {
  return (
    <section className="assigning-section" aria-label="What did not carry over">
      <header>
        <h3>What did not carry over as it was ({remarks.length})</h3>
      </header>
      <ul className="import-remarks">
        {remarks.map(({ place, message }, index) => (
          <li key={index}>
            <SeverityIcon severity="warning" />
            <strong>{place}</strong>
            <span>{message}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
