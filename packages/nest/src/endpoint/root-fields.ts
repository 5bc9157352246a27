// As much of GraphQL's syntax tree as this reads. An app need not have that package.
interface Node {
  kind: string;
  name?: { value: string };
  selectionSet?: { selections: readonly Node[] };
}

interface Path {
  prev?: Path;
}

/** What GraphQL tells a resolver. */
export interface Info {
  operation: Node & { operation: string; loc?: { source: { body: string } } };
  fragments: Record<string, Node | undefined>;
  /** Made anew each time that an operation runs, so it tells one run from another. Documents are cached. */
  variableValues: object;
  path: Path;
}

/** The fields that an operation starts from, through any fragments, such as "query.books". */
export function rootFieldsOf({ operation, fragments }: Info): string[] {
  const fields: string[] = [];
  // A set, so that a fragment is read once however often it is spread.
  const parents = new Set<Node | undefined>([operation]);
  for (const parent of parents) {
    for (const node of parent?.selectionSet?.selections ?? []) {
      const name = String(node.name?.value);
      if (node.kind === "Field") fields.push(`${operation.operation}.${name}`);
      else parents.add(node.kind === "FragmentSpread" ? fragments[name] : node);
    }
  }
  return fields;
}
