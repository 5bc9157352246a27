// Runs the other steps, each until it finds nothing more to do.
import { folded } from "./fold.mjs";
import { inlined, marked } from "./inline.mjs";
import { joined } from "./join.mjs";
import { simplified } from "./simplify.mjs";
import { renamed, shortName } from "./tree.mjs";
import { unboxed } from "./unbox.mjs";

function untilSettled(tree, step) {
  const next = step(tree);
  return next === tree ? tree : untilSettled(next, step);
}

export function optimized(file, namesToInline, listFields) {
  const start = renamed(marked(file, namesToInline));
  // Each round can show which function a variable holds, and so lets the next inline more.
  const flat = untilSettled(start, (it) => untilSettled(inlined(it), simplified));
  const tree = untilSettled(unboxed(flat, listFields), (it) => joined(folded(simplified(it))));
  return renamed(tree, shortName);
}
