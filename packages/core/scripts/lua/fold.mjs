// Works out what needs no running: arithmetic on constants, and the branches that those rule out.
import { lua } from "./compilers.mjs";
import { mapChildren } from "./tree.mjs";

const Kind = lua.SyntaxKind;

const ON_NUMBERS = {
  [Kind.AdditionOperator]: (a, b) => a + b,
  [Kind.SubtractionOperator]: (a, b) => a - b,
  [Kind.MultiplicationOperator]: (a, b) => a * b,
  [Kind.ModuloOperator]: (a, b) => a - Math.floor(a / b) * b,
  [Kind.GreaterThanOperator]: (a, b) => a > b,
  [Kind.EqualityOperator]: (a, b) => a === b,
};

const isFalsy = (node) => lua.isNilLiteral(node) || node.kind === Kind.FalseKeyword;
const literal = (value) =>
  typeof value === "number" ? lua.createNumericLiteral(value) : lua.createBooleanLiteral(value);

function ofBinary(node) {
  const { left, right, operator } = node;
  // Lua joins any number of strings at once, but only from the right.
  if (operator === Kind.ConcatOperator && left.operator === operator)
    return { ...left, right: { ...node, left: left.right } };
  const isZero = (operand) => lua.isNumericLiteral(operand) && operand.value === 0;
  if (operator === Kind.AdditionOperator && isZero(right)) return left;
  if (!lua.isLiteral(left)) return node;
  if (operator === Kind.AndOperator) return isFalsy(left) ? left : right;
  if (operator === Kind.OrOperator) return isFalsy(left) ? right : left;
  if (lua.isNilLiteral(left) && lua.isNilLiteral(right)) return literal(operator === Kind.EqualityOperator);
  const areNumbers = lua.isNumericLiteral(left) && lua.isNumericLiteral(right);
  return areNumbers && ON_NUMBERS[operator] ? literal(ON_NUMBERS[operator](left.value, right.value)) : node;
}

/** The same test, where only its truth matters. */
function asCondition(node) {
  if (node.operator !== Kind.OrOperator) return node;
  return isFalsy(node.right) ? asCondition(node.left) : mapChildren(node, asCondition);
}

function ofIf(node) {
  const condition = asCondition(node.condition);
  if (!lua.isLiteral(condition)) return condition === node.condition ? node : { ...node, condition };
  const taken = isFalsy(condition) ? node.elseBlock : node.ifBlock;
  return lua.createDoStatement(taken?.statements ?? (taken ? [taken] : []));
}

/** A block that declares nothing needs no scope of its own. Lua allows `break` and `return` only at a block's end. */
const needsBlock = (node) =>
  lua.isVariableDeclarationStatement(node) || lua.isBreakStatement(node) || lua.isReturnStatement(node);

/** The printer would give `--x`, which is a comment, and `-1 ^ x`, in which the power comes first. */
function withSignEnclosed(operand) {
  const hasSign =
    operand.operator === Kind.NegationOperator || (lua.isNumericLiteral(operand) && operand.value < 0);
  return hasSign ? lua.createParenthesizedExpression(operand) : operand;
}

export function folded(tree) {
  const node = mapChildren(tree, (child) => {
    const done = folded(child);
    const isLoose = tree.statements && lua.isDoStatement(done) && !done.statements.some(needsBlock);
    return isLoose ? done.statements : done;
  });
  if (lua.isIfStatement(node)) return ofIf(node);
  if (node.operator === Kind.NegationOperator || node.operator === Kind.PowerOperator)
    return mapChildren(node, withSignEnclosed);
  if (lua.isBinaryExpression(node)) return ofBinary(node);
  if (node.operator === Kind.NotOperator && lua.isLiteral(node.operand))
    return literal(isFalsy(node.operand));
  // One division is quicker than two lookups.
  if (node.table?.text === "math" && node.index.value === "huge")
    return lua.createBinaryExpression(literal(1), literal(0), Kind.DivisionOperator);
  return node;
}
