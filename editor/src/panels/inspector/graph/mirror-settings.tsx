import { momentNames, pairsOf, type PairTable, setPairs } from "@animgraph/pipeline/document/edits/mirror-pairs.ts";
import { type MirrorPair, readSides } from "@animgraph/runtime/fit";
import { ArrowLeftRight, ChevronDown, Plus, WandSparkles, X } from "lucide-react";
import { fillMirrorPairs } from "../../../state/quick-fixes/fill-mirror-pairs.ts";
import { edit, useModel, useRig } from "../../../state/workspace.ts";
import { Button, IconButton } from "../../../ui/controls/button.tsx";
import { Combobox } from "../../../ui/controls/combobox.tsx";
import { PickJointButton } from "../../../widgets/fields/pick-joint-button.tsx";
import { Section } from "../../../widgets/forms/section.tsx";
import "./mirror.css";

/** The document's left and right pairs. */
export function MirrorSettings() {
  const settings = useModel(({ settings }) => settings);
  const rig = useRig();
  const joints = rig?.joints.map(({ name }) => name) ?? [];
  const fill = (
    <Button variant="quiet" icon={WandSparkles} disabled={!rig} onClick={fillMirrorPairs}>
      Fill from names
    </Button>
  );
  return (
    <Section title="Mirror pairs" action={fill}>
      <Pairs table="joints" title="Joints" pairs={pairsOf(settings, "joints")} names={joints} />
      <Pairs
        table="events"
        title="Events and markers"
        pairs={pairsOf(settings, "events")}
        names={momentNames(settings)}
      />
    </Section>
  );
}

interface PairsProps {
  readonly table: PairTable;
  readonly title: string;
  readonly pairs: readonly MirrorPair[];
  /** All that can be paired. */
  readonly names: readonly string[];
}

function Pairs({ table, title, pairs, names }: PairsProps) {
  const paired = new Set(pairs.flat());
  const free = names.filter((name) => !paired.has(name));
  const groups = [{ heading: "Without a partner", options: free.map((value) => ({ value })) }];
  const change = (next: readonly MirrorPair[]) => edit(setPairs(table, next));

  function add(name: string) {
    const partner = readSides(name).find(({ opposite }) => free.includes(opposite))?.opposite;
    change([...pairs, [name, partner ?? ""]]);
  }

  const picker = (label: string, onPick: (name: string) => void) =>
    table === "joints" && <PickJointButton label={label} onPick={onPick} />;
  const cell = (label: string, name: string, onChoose: (name: string) => void) => (
    <span className="joint-field">
      <Combobox searchLabel="Search names" groups={groups} onChoose={onChoose}>
        <button type="button" className="select" aria-label={label} title={name} data-empty={name === ""}>
          <span className="truncate">{name || "Choose…"}</span>
          <ChevronDown size={12} aria-hidden />
        </button>
      </Combobox>
      {picker(label, onChoose)}
    </span>
  );
  return (
    <details className="mirror-pairs">
      <summary>
        {title} <span className="hint">{pairs.length === 1 ? "1 pair" : `${pairs.length || "no"} pairs`}</span>
      </summary>
      <div className="property-list">
        {pairs.map(([one, other], index) => (
          <div key={index} className="mirror-pair">
            {cell(`Replace ${one}`, one, (name) => change(pairs.with(index, [name, other])))}
            <ArrowLeftRight size={12} aria-hidden />
            {cell(`Partner of ${one}`, other, (name) => change(pairs.with(index, [one, name])))}
            <IconButton icon={X} label={`Unpair ${one}`} onClick={() => change(pairs.toSpliced(index, 1))} />
          </div>
        ))}
        <span className="list-add">
          {" "}
          <Combobox searchLabel="Search names" groups={groups} onChoose={add}>
            <Button variant="quiet" icon={Plus} disabled={free.length < 2}>
              Add pair
            </Button>
          </Combobox>
          {picker("a new pair", add)}
        </span>
      </div>
    </details>
  );
}
