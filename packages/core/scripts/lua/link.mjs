// Joins the script's modules into one program. Redis runs all of it on every call, definitions too, so a function
// that goes unused costs as much as a part of the decision. Hence there are no module tables, and functions that the
// script never calls are left out. Most modules are lazy: they define their functions when the first of them is
// called, and with them whatever can be reached only through that module.
import { readFileSync } from "node:fs";
import { ts } from "./compilers.mjs";

const isFunction = (statement) => ts.isFunctionDeclaration(statement) && statement.body !== undefined;
const isExported = (statement) =>
  statement.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword);

/** The statements of the module and of all that it imports, each after its own imports. */
function readModules(url, standIns, modules = new Map()) {
  const { href } = standIns.get(url.href) ?? url;
  if (modules.has(href)) return modules;
  const file = ts.createSourceFile(href, readFileSync(new URL(href), "utf8"), ts.ScriptTarget.Latest, true);
  const imports = file.statements.filter(ts.isImportDeclaration);
  for (const { moduleSpecifier } of imports)
    readModules(new URL(moduleSpecifier.text, href), standIns, modules);
  return modules.set(
    href,
    file.statements.filter((statement) => !imports.includes(statement)),
  );
}

function descendantsOf(node, found = []) {
  node.forEachChild((child) => void descendantsOf(child, found));
  found.push(node);
  return found;
}

const referencesIn = (node) =>
  descendantsOf(node).filter((it) => ts.isIdentifier(it) && it.parent.name !== it);

const importsOf = (file) =>
  file.statements
    .filter(ts.isImportDeclaration)
    .flatMap(({ importClause }) => importClause.namedBindings.elements.map(({ name }) => name.text));

/** For each function, those that it names: its own module's, and those that the module imports. */
function callGraphOf(functions) {
  const calleesOf = (caller) => {
    const named = referencesIn(caller.body);
    const imported = importsOf(caller.parent);
    return functions.filter(
      ({ name, parent }) =>
        (parent === caller.parent || imported.includes(name.text)) &&
        named.some(({ text }) => text === name.text),
    );
  };
  return new Map(functions.map((caller) => [caller, calleesOf(caller)]));
}

function reachable(start, nextOf) {
  const reached = new Set([start]);
  for (const node of reached) for (const next of nextOf(node)) reached.add(next);
  return reached;
}

/** Splits the functions into parts that are defined at once: a lazy module, or else a single function. */
function partsOf(functions, calls, eager) {
  const parts = [];
  for (const file of new Set(functions.map(({ parent }) => parent))) {
    const own = functions.filter(({ parent }) => parent === file);
    // Putting off a single function that needs no other would save nothing.
    const isLazy = !eager.includes(file.fileName) && (own.length > 1 || calls.get(own[0]).length > 0);
    if (isLazy) parts.push({ id: `module${parts.length}`, functions: own });
    else parts.push(...own.map((one) => ({ functions: [one] })));
  }
  for (const part of parts) {
    const callees = part.functions.flatMap((caller) => calls.get(caller));
    part.needs = parts.filter(
      (other) => other !== part && other.functions.some((one) => callees.includes(one)),
    );
  }
  return parts;
}

/** Gives each part its `home`: the innermost lazy module through which every way to it leads, if there is one. */
function nest(parts, start) {
  const behind = (gate) => {
    const open = reachable(start, (part) => (part === gate ? [] : part.needs));
    return { gate, inner: parts.filter((part) => !open.has(part)) };
  };
  const gates = parts.filter(({ id }) => id).map(behind);
  for (const { gate, inner } of gates.sort((a, b) => b.inner.length - a.inner.length)) {
    for (const part of inner) part.home = gate;
  }
}

/** A statement's text, with each use of a function of one of these lazy modules going through that module. */
function print(statement, lazy = []) {
  const file = statement.getSourceFile();
  const callees = referencesIn(statement).filter(({ text }) => importsOf(file).includes(text));
  const { text } = file;
  let printed = ts.isInterfaceDeclaration(statement) ? "/** @noSelf */\n" : "";
  let at = isExported(statement) ? statement.modifiers[0].end : statement.getStart();
  for (const callee of callees.sort((a, b) => a.pos - b.pos)) {
    const id = lazy.find((module) => exportsOf(module).includes(callee.text))?.id;
    if (!id) continue;
    printed += `${text.slice(at, callee.getStart())}(${id} ?? define_${id}()).`;
    at = callee.getStart();
  }
  return printed + text.slice(at, statement.end);
}

const exportsOf = ({ functions }) => functions.filter(isExported).map(({ name }) => name.text);

function printParts(parts, home) {
  const printPart = (part) => {
    const { id, functions, needs } = part;
    const lazy = needs.filter((other) => other.id);
    const own = functions.map((one) => print(one, lazy)).join("\n");
    if (!id) return own;
    return `let ${id}: ReturnType<typeof define_${id}> | undefined;
      function define_${id}() {
        ${printParts(parts, part)}
        ${own}
        const exported = { ${exportsOf(part)} };
        ${id} = exported;
        return exported;
      }`;
  };
  return parts
    .filter((part) => part.home === home)
    .map(printPart)
    .join("\n");
}

/**
 * `standIns` gives a module to take in another's place. The functions of `eager` modules are called directly, and
 * their names are given with the program.
 */
export function link({ entry, standIns, eager }) {
  const statements = [...readModules(entry, standIns).values()].flat();
  const calls = callGraphOf(statements.filter(isFunction));
  const main = statements.findLast((statement) => isFunction(statement) && statement.name.text === "main");
  const used = reachable(main, (caller) => calls.get(caller));
  const parts = partsOf(
    statements.filter((statement) => used.has(statement)),
    calls,
    eager,
  );
  nest(
    parts,
    parts.find(({ functions }) => functions.includes(main)),
  );
  const others = statements.filter((statement) => !isFunction(statement));
  const eagerFunctions = [...used].filter(({ parent }) => eager.includes(parent.fileName));
  return {
    program: [...others.map((statement) => print(statement)), printParts(parts)].join("\n"),
    eagerNames: new Set(eagerFunctions.map(({ name }) => name.text)),
  };
}
