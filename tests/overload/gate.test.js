// Order and bounds, on a simulated clock.
import { describe, expect, it } from "vitest";
import { Gate } from "../../packages/http/src/overload/gate.ts";
import { burst, SimulatedLoop, simulate, stream } from "./support/simulation.js";

/** Takes the only place for 10 ms, so that what follows has to queue. */
const blocker = { at: 0, key: "blocker", wait: 10 };

function startOrder(requests) {
  const [, ...results] = simulate([blocker, ...requests], { maxInFlight: 1 });
  return results.toSorted((a, b) => a.startedAt - b.startedAt).map(({ name, key }) => name ?? key);
}

describe("order", () => {
  const from = (key, count, fields) => burst(count, 1, { key, before: 1, ...fields });

  it("goes round the callers, however many requests each has", () => {
    expect(startOrder([...from("a", 4), ...from("b", 2), ...from("c", 1)]).join("")).toBe("abcabaa");
  });

  it("keeps one caller's requests in order", () => {
    expect(startOrder([1, 2, 3].flatMap((name) => from("a", 1, { name })))).toEqual([1, 2, 3]);
  });

  it("starts higher priorities first, and goes round within each", () => {
    const requests = [
      ...from("l", 1, { priority: "low" }),
      ...from("n", 2),
      ...from("C", 2, { priority: "critical" }),
      ...from("D", 1, { priority: "critical" }),
    ];
    expect(startOrder(requests).join("")).toBe("CDCnnl");
  });

  it("puts a newcomer ahead of the caller who is being served", () => {
    const requests = [...from("a", 3, { wait: 10 }), { at: 15, key: "b", before: 1 }];
    expect(startOrder(requests).join("")).toBe("abaa");
  });
});

describe("in a flood", () => {
  const flood = stream(700, 0, 1500, { key: "heavy", before: 4 });

  it("starts those that can still be on time, even before it sheds", () => {
    const waits = simulate(flood).flatMap(({ at, startedAt }) => (startedAt < 1500 ? startedAt - at : []));
    expect(Math.max(...waits)).toBeLessThan(160);
  });

  it("spares the light callers who wait through a stall", () => {
    const light = [1, 2, 3, 4, 5, 6].map((key) => ({ at: 1000, key, before: key === 1 ? 120 : 4 }));
    const results = simulate([...flood, ...light]).filter(({ key }) => key !== "heavy");
    expect(results.filter(({ tookMs }) => tookMs < 250)).toHaveLength(6);
  });
});

describe("maxWait", () => {
  it.each([0, 30, 100, 2000])("of %i ms sheds a request then, and no sooner", (maxWaitMs) => {
    const [, late] = simulate([{ at: 0, wait: 5000 }, { at: 10 }], { maxInFlight: 1, maxWaitMs });
    expect(late.shedAt - late.at).toBeGreaterThanOrEqual(maxWaitMs);
    expect(late.shedAt - late.at).toBeLessThan(maxWaitMs + 2);
  });

  it("lets a request start whose place comes free just in time", () => {
    const [, next] = simulate([{ at: 0, wait: 105 }, { at: 10 }], { maxInFlight: 1 });
    expect(next.startedAt).toBeLessThan(110);
  });
});

it("never has more than maxInFlight in flight", () => {
  const results = simulate(burst(30, 0, { wait: 20 }), { maxInFlight: 10 });
  const inFlightAt = (time) => results.filter((it) => it.startedAt <= time && time < it.tookMs).length;
  expect(Math.max(...results.map(({ startedAt }) => inFlightAt(startedAt)))).toBe(10);
  expect(results.filter(({ tookMs }) => tookMs < 70)).toHaveLength(30);
});

describe("the queue", () => {
  function fullGate() {
    const loop = new SimulatedLoop();
    const gate = new Gate(loop, { maxWaitMs: 100, maxInFlight: 1 });
    const log = [];
    gate.tryStart();
    const add = (key, priority = "normal") =>
      gate.wait({
        key,
        priority,
        start: () => log.push(`start ${key}`),
        shed: () => log.push(`shed ${key}`),
      });
    return { loop, gate, log, add };
  }

  it("holds 10,000, and past that sheds the heaviest caller at once", () => {
    const { gate, log, add } = fullGate();
    add("early");
    for (let count = 0; count < 9999; count++) add("heavy");
    expect(log).toEqual([]);
    add("light");
    add("heavy");
    expect(log).toEqual(["shed heavy", "shed heavy"]);
    expect(gate.waiting).toBe(10_000);
  });

  it("sheds a lower priority before a heavy caller", () => {
    const { log, add } = fullGate();
    add("report", "low");
    for (let count = 0; count < 10_000; count++) add("heavy");
    expect(log).toEqual(["shed report"]);
  });

  it("stays bounded when each request has a new key, and keeps those who came first", () => {
    const { loop, gate, log, add } = fullGate();
    for (let count = 0; count < 10_002; count++) add(count);
    expect(log).toEqual(["shed 10000", "shed 10001"]);
    loop.run();
    expect(gate).toMatchObject({ waiting: 0, shed: 10_002 });
  });

  it("gives up the place of a request that is withdrawn", () => {
    const { loop, gate, log, add } = fullGate();
    const withdraw = add("gone");
    add("next");
    expect([withdraw(), withdraw(), gate.waiting]).toEqual([true, false, 1]);
    gate.finish();
    loop.run();
    expect(log).toEqual(["start next"]);
  });
});
