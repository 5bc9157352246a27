// As much of GraphQL's syntax tree as this reads. An app need not have that package.
interface Node {
  kind: string;
  name?: { value: string };
  selectionSet?: { selections: readonly Node[] };
}

export interface Operation extends Node {
  operation: "query" | "mutation" | "subscription";
}

export interface GraphqlDocument {
  definitions: readonly Node[];
}

/** The names of the fields that an operation starts from, through any fragments. */
export function rootFieldsOf(operation: Operation, { definitions }: GraphqlDocument): string[] {
  const fragments = new Map(
    definitions.filter(({ kind }) => kind === "FragmentDefinition").map((node) => [node.name?.value, node]),
  );
  const fields: string[] = [];
  // A set, so that a fragment is read once however often it is spread.
  const parents = new Set<Node | undefined>([operation]);
  for (const parent of parents) {
    for (const node of parent?.selectionSet?.selections ?? []) {
      if (node.kind === "Field") fields.push(String(node.name?.value));
      else parents.add(node.kind === "FragmentSpread" ? fragments.get(node.name?.value) : node);
    }
  }
  return fields;
}
