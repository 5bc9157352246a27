// Joins again the expressions that inlining has taken apart. Lua jumps on a comparison in one instruction, but takes
// four to keep its result in a variable and test that.
import { lua } from "./compilers.mjs";
import { childrenOf, contains, mapChildren, variablesOf } from "./tree.mjs";

const { AndOperator, OrOperator, NotOperator, LengthOperator } = lua.SyntaxKind;
const PURE_LIBRARIES = ["math", "string", "struct"];

const declaresOne = (node) =>
  lua.isVariableDeclarationStatement(node) && node.left.length === 1 && node.right?.length === 1;
const isNamed = (name) => (node) => lua.isIdentifier(node) && node.text === name;

/** `local x = a; if x then x = b end` is `local x = a and b`, and with `not x` it is `a or b`. */
function asShortCircuit(declaration, next) {
  const isIt = isNamed(declaration.left[0].text);
  const [only, ...others] = lua.isIfStatement(next) && !next.elseBlock ? next.ifBlock.statements : [];
  if (!only || others.length > 0 || !lua.isAssignmentStatement(only) || !only.left.every(isIt))
    return undefined;
  const isOr = next.condition.operator === NotOperator;
  if (!isIt(isOr ? next.condition.operand : next.condition) || contains(only.right[0], isIt))
    return undefined;
  const value = lua.createBinaryExpression(
    declaration.right[0],
    only.right[0],
    isOr ? OrOperator : AndOperator,
  );
  return { ...declaration, right: [value] };
}

export function joined(tree) {
  const variables = variablesOf(tree);

  const isPure = (callee) =>
    PURE_LIBRARIES.includes((variables.get(callee.text)?.value ?? callee).table?.text);
  const hasEffect = (node) => lua.isCallExpression(node) && !isPure(node.expression);

  /** Whether it has no effect, reads no field, and reads no variable that a call can assign. */
  function isSteady(node) {
    if (lua.isIdentifier(node)) return !variables.get(node.text)?.shared;
    if (lua.isCallExpression(node)) return isPure(node.expression) && node.params.every(isSteady);
    const isOperation = node.operator !== undefined || lua.isParenthesizedExpression(node);
    return lua.isLiteral(node) || (isOperation && childrenOf(node).every(isSteady));
  }

  /** The next statement with the value in place of the variable, if the only use of it is in its first expression. */
  function withValue({ left: [{ text }], right: [value] }, next) {
    const { reads, assigned } = variables.get(text);
    const isSimple = lua.isIfStatement(next) || lua.isAssignmentStatement(next) || declaresOne(next);
    if (reads !== 1 || assigned || !isSimple || !isSteady(value)) return undefined;
    // A call in a list gives all of its values.
    const oneValue = lua.isCallExpression(value) ? lua.createParenthesizedExpression(value) : value;
    const replace = (node) => (isNamed(text)(node) ? oneValue : mapChildren(node, replace));
    const first = next.condition ?? next.right[0];
    if (!contains(first, isNamed(text))) return undefined;
    // A call that now came first could change a table's length.
    if (contains(value, (it) => it.operator === LengthOperator) && contains(first, hasEffect))
      return undefined;
    return mapChildren(next, (child) => (child === first ? replace(child) : child));
  }

  function visit(original) {
    const node = mapChildren(original, visit);
    if (!node.statements) return node;
    const statements = [];
    for (const next of node.statements) {
      let current = next;
      while (statements.length > 0 && declaresOne(statements.at(-1))) {
        const both = asShortCircuit(statements.at(-1), current) ?? withValue(statements.at(-1), current);
        if (!both) break;
        statements.pop();
        current = both;
      }
      statements.push(current);
    }
    return statements.length < node.statements.length ? { ...node, statements } : node;
  }

  return visit(tree);
}
