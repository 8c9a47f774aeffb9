/** The wanted name if it is free, else that name with the lowest free number after it. */
export function freeName(wanted: string, taken: Iterable<string>): string {
  const names = new Set(taken);
  const stem = wanted.normalize();
  let name = stem;
  for (let number = 2; names.has(name); number++) name = `${stem} ${number}`;
  return name;
}

/** Why a text cannot name a new `kind` of thing, or undefined when it can. */
export function nameProblem(kind: string, name: string, taken: Iterable<string>): string | undefined {
  if (name === "") return `A ${kind} needs a name. Give it one.`;
  if (new Set(taken).has(name.normalize()))
    return `There is already a ${kind} named "${name}" here. Choose another name.`;
  return undefined;
}
