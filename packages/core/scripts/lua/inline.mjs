// Puts the bodies of functions in place of their calls.
import { lua } from "./compilers.mjs";
import { childrenOf, contains, declare, mapChildren, newName, renamed, variablesOf } from "./tree.mjs";

const { AndOperator, OrOperator, NotOperator } = lua.SyntaxKind;
const not = (value) => lua.createUnaryExpression(value, NotOperator);
const when = (condition, statements) => lua.createIfStatement(condition, lua.createBlock(statements));
const assign = (variable, value = lua.createNilLiteral()) => lua.createAssignmentStatement(variable, value);
const isLoop = (node) => lua.isWhileStatement(node) || lua.isForStatement(node) || lua.isForInStatement(node);
const returns = (node) => contains(node, lua.isReturnStatement);

/** Lua 5.1 has no `goto` to leave a loop and its function at once. */
const canInline = ({ dots, body }) =>
  !dots && !contains(body, (node) => (isLoop(node) && returns(node)) || node.expressions?.length > 1);

/** Marks the functions of these names, and those inside them, to be inlined. Copies keep the mark. */
export function marked(node, names, isInside = false) {
  // Those become `repeat`, which is taken here for an inlined body.
  if (lua.isRepeatStatement(node)) throw new Error("The script cannot use switch, continue or do…while.");
  const isNamed = node.left?.length === 1 && lua.isFunctionDefinition(node) && names.has(node.left[0].text);
  const copy = mapChildren(node, (child) => marked(child, names, isInside || isNamed));
  return lua.isFunctionExpression(node) && isInside && canInline(node) ? { ...copy, inline: true } : copy;
}

/** One that is called in only one place goes there unmarked, unless it may pass on the several values of a call. */
function isToInline({ value, assigned, reads }) {
  if (assigned || !value || !lua.isFunctionExpression(value)) return false;
  const passesOn = (node) => lua.isReturnStatement(node) && node.expressions.some(lua.isCallExpression);
  return value.inline || (reads === 1 && canInline(value) && !contains(value.body, passesOn));
}

// Each of the functions below adds to `before` the statements that have to run first, and gives what is left.

function saved(value, before) {
  if (value && lua.isTableFieldExpression(value)) return { ...value, value: saved(value.value, before) };
  const name = newName();
  before.push(declare(name, value));
  return lua.createIdentifier(name);
}

function savedTarget(target, before) {
  if (!lua.isTableIndexExpression(target)) return target;
  return mapChildren(target, (part) => (lua.isStringLiteral(part) ? part : saved(part, before)));
}

/** The result may be left in `target`. */
function expand(callee, values, before, target) {
  const { params = [], body } = renamed(callee);
  before.push(...params.map(({ text }, index) => declare(text, values[index])));
  const last = body.statements.at(-1);
  const hasEnd = last !== undefined && lua.isReturnStatement(last);
  const leading = hasEnd ? body.statements.slice(0, -1) : body.statements;
  if (!leading.some(returns)) {
    before.push(...leading);
    return (hasEnd && last.expressions[0]) || lua.createNilLiteral();
  }

  // An early return becomes a break from a loop that runs once.
  const result = target ?? saved(undefined, before);
  const withBreaks = (node) => {
    if (lua.isReturnStatement(node)) return [assign(result, node.expressions[0]), lua.createBreakStatement()];
    return lua.isFunctionExpression(node) ? node : mapChildren(node, withBreaks);
  };
  const statements = [...leading.map(withBreaks), assign(result, hasEnd ? last.expressions[0] : undefined)];
  before.push(lua.createRepeatStatement(lua.createBlock(statements), lua.createBooleanLiteral(true)));
  return result;
}

/** Inlines each call of a marked function. The calls in those bodies are left for the next round. */
export function inlined(tree) {
  const variables = variablesOf(tree);

  /** Gives what has to run first apart. */
  function apart(node) {
    const first = [];
    return { value: visit(node, first), first };
  }

  function inOrder(node, before) {
    const children = childrenOf(node);
    const parts = children.map(apart);
    const lastToMove = parts.findLastIndex(({ first }) => first.length > 0);
    const values = parts.map(({ value, first }, index) => {
      before.push(...first);
      if (index >= lastToMove || lua.isBlock(value) || node.names?.includes(children[index])) return value;
      // What moves ahead may change what an earlier operand reads, or where an assignment goes.
      return node.left?.includes?.(children[index]) ? savedTarget(value, before) : saved(value, before);
    });
    return mapChildren(node, () => values.shift());
  }

  function inShortCircuit(node, before) {
    const left = visit(node.left, before);
    const { value, first } = apart(node.right);
    if (first.length === 0) return mapChildren(node, (child) => (child === node.left ? left : value));
    const result = saved(left, before);
    before.push(
      when(node.operator === AndOperator ? result : not(result), [...first, assign(result, value)]),
    );
    return result;
  }

  function inWhile(node) {
    const { value, first } = apart(node.condition);
    const body = visit(node.body);
    if (first.length === 0) return mapChildren(node, (child) => (child === node.body ? body : value));
    const statements = [...first, when(not(value), [lua.createBreakStatement()]), ...body.statements];
    return lua.createWhileStatement(lua.createBlock(statements), lua.createBooleanLiteral(true));
  }

  /** A call whose result goes straight into a variable needs no other for it. */
  function inAssignment({ left: [target], right: [call] }) {
    const first = [];
    const { params } = inOrder(call, first);
    const value = expand(calleeOf(call), params, first, target);
    return lua.createDoStatement(value === target ? first : [...first, assign(target, value)]);
  }

  function calleeOf(node) {
    const variable = lua.isCallExpression(node) && variables.get(node.expression.text);
    return variable && isToInline(variable) ? variable.value : undefined;
  }

  function inStatement(statement) {
    const isToVariable =
      lua.isAssignmentStatement(statement) && statement.left.length === 1 && statement.left[0].text;
    if (isToVariable && calleeOf(statement.right[0])) return inAssignment(statement);
    const { value, first } = apart(statement);
    if (first.length === 0) return value;
    // A value is no statement in Lua.
    const last = lua.isExpressionStatement(value) ? declare(newName(), value.expression) : value;
    // A function may have 200 locals at a time, so they go as soon as they can.
    const staysInBlock = lua.isVariableDeclarationStatement(value) || lua.isReturnStatement(value);
    return staysInBlock ? [...first, last] : lua.createDoStatement([...first, last]);
  }

  function visit(node, before) {
    if (node.statements) return mapChildren(node, inStatement);
    if (lua.isWhileStatement(node)) return inWhile(node);
    if (node.operator === AndOperator || node.operator === OrOperator) return inShortCircuit(node, before);
    if (node.elseBlock && lua.isIfStatement(node.elseBlock))
      return visit({ ...node, elseBlock: lua.createBlock([node.elseBlock]) }, before);
    const done = inOrder(node, before);
    // A method gets a variable, by which its calls can be told.
    if (lua.isTableFieldExpression(done) && done.value.inline) return saved(done, before);
    const callee = calleeOf(node);
    return callee ? expand(callee, done.params, before) : done;
  }

  return visit(tree);
}
