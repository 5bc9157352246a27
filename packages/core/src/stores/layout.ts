/** V8 forgets a layout that no object has. */
const samples: object[] = [];

/**
 * Has V8 store any value as it comes in the fields of this sample's class. Otherwise the first long wait would change
 * the layout, and each number would be boxed from then on. Class fields would do the same, but their initializer is a
 * call for each object, so the objects that every decision makes only `declare` theirs.
 */
export function fixLayout(sample: object): void {
  for (const field of Object.keys(sample)) {
    // Both, or V8 would expect only objects, and throw the optimized code away again and again over a small integer.
    Reflect.set(sample, field, 0);
    Reflect.set(sample, field, undefined);
  }
  samples.push(sample);
}
