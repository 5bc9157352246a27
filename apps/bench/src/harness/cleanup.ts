const steps: (() => unknown)[] = [];

/** Registers something that a trial started, to be stopped with its process. */
export function onExit(step: () => unknown): void {
  steps.push(step);
}

export async function exit(code: number): Promise<never> {
  // Calls still in flight fail as their servers stop, which is no news.
  process.on("unhandledRejection", () => {});
  console.error = () => {};
  for (const step of steps.splice(0).reverse()) await step();
  process.exit(code);
}
