// Clears up after inlining. A table that never leaves its function becomes locals, a variable that only stands for
// another goes, and so does what nothing reads.
import { lua } from "./compilers.mjs";
import { childrenOf, contains, declare, mapChildren, variablesOf } from "./tree.mjs";

const hasNoEffect = (value) => !contains(value, lua.isCallExpression);

/** The names of the fields that anything assigns, on whatever table. */
function assignedFields(node, names = new Set()) {
  if (lua.isAssignmentStatement(node)) for (const { index } of node.left) names.add(index?.value);
  for (const child of childrenOf(node)) assignedFields(child, names);
  return names;
}

export function simplified(tree) {
  const changing = assignedFields(tree);
  const variables = variablesOf(tree);
  const constantOf = (node) =>
    variables.get(node.text)?.assigned === false ? variables.get(node.text) : undefined;
  const isUnread = (node) => variables.get(node.text)?.reads === 0;

  /** For each variable that goes, the value that takes its place. */
  const aliases = new Map();

  /** Whether a value stays the same in these statements, for as long as they read this alias of it. */
  function holds(value, alias, statements) {
    if (lua.isLiteral(value) || constantOf(value)) return true;
    const variable = variables.get(value.text);
    // A function would go on reading it after the statements have run.
    if (!variable || variable.shared || variables.get(alias).captured) return false;
    const last = statements.findLastIndex((it) => contains(it, ({ text }) => text === alias));
    // An assignment reads before it writes.
    const reading = statements.slice(
      0,
      last < 0 || lua.isAssignmentStatement(statements[last]) ? Math.max(0, last) : last + 1,
    );
    const changes = (node) =>
      lua.isAssignmentStatement(node) && node.left.some(({ text }) => text === value.text);
    return !reading.some((it) => contains(it, changes));
  }

  function isSplit(node) {
    const { value, escapes } = constantOf(node) ?? {};
    return value && !escapes && value.fields?.every(({ key }) => key && lua.isStringLiteral(key));
  }

  function split({ text }) {
    const { value, fields } = variables.get(text);
    const given = value.fields.map(({ key }) => key.value);
    return [
      ...value.fields.map((field) => declare(`${text}_${field.key.value}`, visit(field.value))),
      ...[...fields].filter((name) => !given.includes(name)).map((name) => declare(`${text}_${name}`)),
    ];
  }

  /** The constant, or the variable of the table or function, that a field was given, if it holds that for good. */
  function heldBy({ table, index }) {
    if (!lua.isStringLiteral(index) || changing.has(index.value)) return undefined;
    const field = constantOf(table)?.value?.fields?.find(({ key }) => key?.value === index.value);
    if (field && lua.isLiteral(field.value)) return field.value;
    const held = field && constantOf(field.value)?.value;
    return held && (lua.isTableExpression(held) || lua.isFunctionExpression(held))
      ? visit(field.value)
      : undefined;
  }

  function inStatement(node, later) {
    if (
      lua.isVariableDeclarationStatement(node) &&
      node.left.length > 1 &&
      node.right?.length === node.left.length
    )
      return node.left.map(({ text }, index) => declare(text, visit(node.right[index])));
    if (node.left?.length !== 1) return visit(node);
    const [variable] = node.left;
    const value = node.right?.[0] ?? lua.createNilLiteral();
    if (lua.isAssignmentStatement(node)) return isUnread(variable) && hasNoEffect(value) ? [] : visit(node);
    if (!constantOf(variable)) return visit(node);
    if (isUnread(variable) && hasNoEffect(value)) return [];
    if (isSplit(variable)) return split(variable);
    // An alias of an alias waits for the next round, when it is known what it stands for.
    if (aliases.has(value.text) || !holds(value, variable.text, later)) return visit(node);
    aliases.set(variable.text, value);
    return [];
  }

  function visit(node) {
    const { statements } = node;
    if (statements)
      return mapChildren(node, (it) => inStatement(it, statements.slice(statements.indexOf(it) + 1)));
    if (lua.isIdentifier(node)) return aliases.has(node.text) ? { ...aliases.get(node.text) } : node;
    if (!lua.isTableIndexExpression(node)) return mapChildren(node, visit);
    // Code that never runs can name a field of nil, which Lua would not parse.
    if (lua.isLiteral(aliases.get(node.table.text) ?? node)) return lua.createIdentifier("unreachable");
    if (isSplit(node.table)) return lua.createIdentifier(`${node.table.text}_${node.index.value}`);
    return heldBy(node) ?? mapChildren(node, visit);
  }

  return visit(tree);
}
