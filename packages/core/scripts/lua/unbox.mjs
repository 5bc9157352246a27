// A table that never changes can be copied field by field. So a variable that holds one after another becomes a local
// for each field, and a table is made only where a function that is not inlined needs one.
import { lua } from "./compilers.mjs";
import { childrenOf, contains, declare, mapChildren, newName, variablesOf } from "./tree.mjs";

const setsOne = (node) =>
  (lua.isVariableDeclarationStatement(node) || lua.isAssignmentStatement(node)) && node.left.length === 1;

/** Pairs of variables, one of which is given the other. */
function copiesIn(node) {
  const isCopy = setsOne(node) && node.left[0].text && node.right?.[0].text;
  return isCopy ? [[node.left[0].text, node.right[0].text]] : childrenOf(node).flatMap(copiesIn);
}

/** The variables outside all functions that hold such tables, as their fields or their copies show. */
function holdersOf(tree, keys) {
  const variables = variablesOf(tree);
  const mayGo = (name) => variables.has(name) && !variables.get(name).owner && !variables.get(name).captured;
  const holders = new Set(
    [...variables.keys()].filter((name) => mayGo(name) && variables.get(name).fields.has(keys[0])),
  );
  const copies = copiesIn(tree);
  for (const holder of holders) {
    for (const name of copies.filter((pair) => pair.includes(holder)).flat())
      if (mayGo(name)) holders.add(name);
  }
  const other = [...holders]
    .flatMap((name) => [...variables.get(name).fields])
    .find((it) => !keys.includes(it));
  if (other)
    throw new Error(`The script takes a table with "${keys[0]}" for a list, but lists have no "${other}".`);
  return holders;
}

/** `keys` are the tables' fields. No other table has the first. */
export function unboxed(tree, keys) {
  const holders = holdersOf(tree, keys);
  const localOf = ({ text }, key) => lua.createIdentifier(`${text}_${key}`);
  const fieldOf = (table, key) => lua.createTableIndexExpression(table, lua.createStringLiteral(key));

  function inStatement(node) {
    if (!setsOne(node) || !holders.has(node.left[0].text)) return visit(node);
    const [holder] = node.left;
    const value = node.right?.[0];
    if (!value) return keys.map((key) => declare(localOf(holder, key).text));

    const table = value.fields || value.text ? value : lua.createIdentifier(newName());
    const pairs = keys
      .map((key) => [
        localOf(holder, key),
        visit(value.fields?.find((it) => it.key.value === key).value ?? fieldOf(table, key)),
      ])
      .filter(([local, field]) => local.text !== field.text);
    const first = table === value ? [] : [declare(table.text, visit(value))];
    const setting = (some) => ({
      ...node,
      left: some.map(([local]) => local),
      right: some.map(([, field]) => field),
    });
    // One by one takes half the instructions, but then no field may be worked out from another that is set.
    const isTangled = pairs.some(([{ text }], index) =>
      pairs.slice(index + 1).some(([, field]) => contains(field, (it) => it.text === text)),
    );
    return [...first, ...(isTangled ? [setting(pairs)] : pairs.map((pair) => setting([pair])))];
  }

  function visit(node) {
    if (node.statements) return mapChildren(node, inStatement);
    // A table that is made for the occasion is never nil, and equals no other.
    if ([node.left, node.right, node.operand, node.condition].some((it) => holders.has(it?.text)))
      throw new Error("The script cannot compare lists, or test whether a variable holds one.");
    if (holders.has(node.table?.text)) return localOf(node.table, node.index.value);
    if (!holders.has(node.text)) return mapChildren(node, visit);
    return lua.createTableExpression(
      keys.map((key) => lua.createTableFieldExpression(localOf(node, key), lua.createStringLiteral(key))),
    );
  }

  return visit(tree);
}
