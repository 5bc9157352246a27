// Walks and copies the syntax tree that TypeScriptToLua makes.
import { lua } from "./compilers.mjs";

const isNode = (value) => value?.kind !== undefined;
const isLeaf = (node) => lua.isIdentifier(node) || lua.isLiteral(node);

export function childrenOf(node) {
  if (isLeaf(node)) return [];
  const children = [];
  for (const key in node) {
    const value = node[key];
    if (Array.isArray(value)) children.push(...value);
    else if (isNode(value)) children.push(value);
  }
  return children;
}

function mapList(list, replace) {
  const mapped = list.map((child) => replace(child));
  return mapped.every((child, index) => child === list[index]) ? list : mapped.flat();
}

/**
 * The node with each child replaced, which is the node itself if none has changed. In a list, a child may make way for
 * several, or for none.
 */
export function mapChildren(node, replace) {
  if (isLeaf(node)) return node;
  let result = node;
  for (const key in node) {
    const value = node[key];
    const mapped = Array.isArray(value) ? mapList(value, replace) : isNode(value) ? replace(value) : value;
    if (mapped !== value) result = { ...result, [key]: mapped };
  }
  return result;
}

/** Whether the test holds for the node or any below it, leaving out the bodies of functions. */
export function contains(node, test) {
  if (lua.isFunctionExpression(node)) return false;
  return test(node) || childrenOf(node).some((child) => contains(child, test));
}

export const declare = (name, value) =>
  lua.createVariableDeclarationStatement(lua.createIdentifier(name), value);

let names = 0;

/** A name that no other variable has. With those, code can move with no regard for scopes. */
export const newName = () => `_${++names}`;

const IN_SCOPE = Symbol("how many variables are in scope");

/** A name that no other variable in scope has. Redis keeps each distinct name, and its collector goes through them all. */
export function shortName(scope) {
  scope[IN_SCOPE] = (scope[IN_SCOPE] ?? 0) + 1;
  return `_${scope[IN_SCOPE].toString(36)}`;
}

/** The variables that the node brings into the scope of its body. */
const boundBy = (node) =>
  lua.isFunctionExpression(node)
    ? (node.params ?? [])
    : (node.names ?? (node.controlVariable ? [node.controlVariable] : []));

/** A copy in which each variable that it declares has a new name. */
export function renamed(tree, nameIn = newName) {
  function bind(identifiers, scope) {
    for (const { text } of identifiers) scope[text] = nameIn(scope);
  }

  function visit(node, scope) {
    if (lua.isIdentifier(node)) return lua.createIdentifier(scope[node.text] ?? node.text);
    if (lua.isVariableDeclarationStatement(node)) {
      // Only a function sees its own name.
      const outer = lua.isFunctionDefinition(node) ? undefined : node.right?.map((it) => visit(it, scope));
      bind(node.left, scope);
      const right = outer ?? node.right?.map((it) => visit(it, scope));
      return { ...node, left: node.left.map((it) => visit(it, scope)), right };
    }
    const inner = Object.create(scope);
    const bound = boundBy(node);
    bind(bound, inner);
    const isInside = (child) => node.statements || child === node.body || bound.includes(child);
    return mapChildren(node, (child) => visit(child, isInside(child) ? inner : scope));
  }

  return visit(tree, Object.create(null));
}

/**
 * For each local variable: the `value` that it is declared with, how often it is `read`, whether it is `assigned` later,
 * and the `fields` that are named on it. It `escapes` if it is used in any other way than for such a field. It is
 * `captured` if another function than its own uses it, and `shared` if such a one assigns it.
 */
export function variablesOf(tree) {
  const variables = new Map();

  function visit(node, parent, outer) {
    const owner = lua.isFunctionExpression(node) ? node : outer;
    const declared = lua.isVariableDeclarationStatement(node) ? node.left : boundBy(node);
    for (const { text } of declared) {
      const value = declared.length === 1 ? node.right?.[0] : undefined;
      variables.set(text, { owner, value, reads: 0, assigned: false, fields: new Set() });
    }
    for (const child of childrenOf(node)) if (!declared.includes(child)) visit(child, node, owner);

    const variable = lua.isIdentifier(node) && variables.get(node.text);
    if (!variable) return;
    variable.captured ||= owner !== variable.owner;
    if (lua.isAssignmentStatement(parent) && parent.left.includes(node)) {
      variable.assigned = true;
      variable.shared ||= owner !== variable.owner;
    } else variable.reads++;
    if (parent.table === node && lua.isStringLiteral(parent.index)) variable.fields.add(parent.index.value);
    else variable.escapes = true;
  }
  visit(tree);
  return variables;
}
