import { counted } from "@animgraph/pipeline/files/report.ts";
import { describeMillimetres, describeSize, type Savings } from "@animgraph/pipeline/pack/savings.ts";

export function SavingsTable({ before, after, clipCount, worst }: Savings) {
  return (
    <>
      <table className="savings">
        <thead>
          <tr>
            <th scope="col">Download</th>
            <th scope="col">Before</th>
            <th scope="col">After</th>
            <th scope="col">Change</th>
          </tr>
        </thead>
        <tbody>
          <SizeRow label="Uncompressed" before={before.raw} after={after.raw} />
          <SizeRow label="With gzip" before={before.gzipped} after={after.gzipped} />
        </tbody>
      </table>
      <p className="export-note">
        {worst ? (
          <>
            Packed {counted(clipCount, "clip")}. The worst error is <strong>{describeMillimetres(worst.error)}</strong>,
            in {worst.name}.
          </>
        ) : (
          "The graph plays no clips."
        )}
      </p>
    </>
  );
}

function SizeRow({
  label,
  before,
  after,
}: {
  readonly label: string;
  readonly before: number;
  readonly after: number;
}) {
  return (
    <tr>
      <th scope="row">{label}</th>
      <td>{describeSize(before)}</td>
      <td>
        <strong>{describeSize(after)}</strong>
      </td>
      <td data-smaller={after < before}>
        {Math.round(100 * Math.abs(1 - after / before))}% {after > before ? "more" : "less"}
      </td>
    </tr>
  );
}
