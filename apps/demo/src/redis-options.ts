/** Store options for one part of the demo. Every key that the demo writes is under `spillway-demo:`. */
export function redisOptions(part: string) {
  // Longer than the default, since a laptop runs the browser, the demo and Redis on the same cores.
  return { prefix: `spillway-demo:${part}`, timeout: "1s" } as const;
}
