// Finding the capacity, and no false refusals. The process is simulated, so a busy machine changes nothing.
import { describe, expect, it } from "vitest";
import { burst, simulate, stream } from "./support/simulation.js";

/** Each takes 4 ms of CPU, and reading it a little more. */
const HANDLERS = {
  before: { before: 4, wait: 30 },
  around: { before: 2, wait: 30, after: 2 },
  after: { wait: 30, after: 4 },
};
const CAPACITY = 240;

const SHAPES = Object.entries(HANDLERS).flatMap(([name, handler]) => [
  [`CPU ${name} an await, kept alive`, handler],
  [`CPU ${name} an await, a new connection each`, { ...handler, isNew: true }],
]);

const shedOf = (results) => results.filter(({ shedAt }) => shedAt !== undefined);
const inTime = (results) => results.filter(({ tookMs }) => tookMs <= 500);
function p99Of(results) {
  const times = results.flatMap(({ tookMs }) => tookMs ?? []).sort((a, b) => a - b);
  return times[Math.floor(0.99 * times.length)];
}
const pauseAt = (at, ms) => ({ meanwhile: (loop) => loop.after(at, () => loop.work(ms)) });

describe.each(SHAPES)("%s", (_, shape) => {
  const usable = 0.8 * CAPACITY;

  it("serves the light callers and most of its capacity in a flood, and then recovers", () => {
    const light = Array.from({ length: 10 }, (_, key) => stream(5, 0, 5000, { ...shape, key }, key + 2));
    const results = simulate([
      ...stream(3 * CAPACITY - 50, 0, 5000, { ...shape, key: "heavy" }),
      ...light.flat(),
      ...stream(0.7 * CAPACITY, 5000, 8000, { ...shape, key: "heavy" }),
    ]);
    const flood = results.filter(({ at }) => at < 5000);
    const ofLight = flood.filter(({ key }) => key !== "heavy");
    const settled = flood.filter(({ at, tookMs }) => at > 1000 && tookMs !== undefined);
    expect(inTime(flood).length).toBeGreaterThan(usable * 5);
    expect(inTime(ofLight)).toHaveLength(ofLight.length);
    expect(Math.max(...settled.map(({ tookMs }) => tookMs))).toBeLessThan(300);
    expect(p99Of(flood)).toBeLessThan(250);
    expect(shedOf(results).filter(({ at }) => at > 5200)).toEqual([]);
  });

  it("sheds nothing at 70% of capacity", () => {
    expect(shedOf(simulate(stream(0.7 * CAPACITY, 0, 30_000, shape)))).toEqual([]);
  });

  it.each([100, 300, 1000])("sheds nothing after a pause of %i ms at that load", (ms) => {
    expect(shedOf(simulate(stream(0.7 * CAPACITY, 0, 8000, shape), pauseAt(2000, ms)))).toEqual([]);
  });

  it("sheds nothing of a burst that clears in time", () => {
    expect(shedOf(simulate(burst(25, 100, shape)))).toEqual([]);
  });

  it("follows the work when it turns dear, and when it turns cheap again", () => {
    const cheap = { ...shape, before: 0.2, after: 0 };
    const results = simulate([
      ...stream(700, 0, 2000, cheap),
      ...stream(700, 2000, 5000, shape),
      ...stream(700, 5000, 8000, cheap),
    ]);
    expect(inTime(results.filter(({ at }) => at > 3000 && at < 5000)).length).toBeGreaterThan(usable * 2);
    expect(shedOf(results).filter(({ at }) => at < 1900 || at > 6000)).toEqual([]);
  });
});

describe.each([
  ["kept alive", false],
  ["on new connections", true],
])("nothing is shed, %s,", (_, isNew) => {
  it("at start-up, while code loads and warms up", () => {
    const requests = [
      { at: 100, before: 600 },
      ...stream(150, 101, 600, { isNew, before: 5 }),
      ...stream(150, 600, 4000, { isNew, before: 3 }),
    ];
    expect(shedOf(simulate(requests))).toEqual([]);
  });

  it("when thousands of long polls come at once, and stay", () => {
    const polls = burst(3000, 100, { isNew, before: 0.05, wait: Infinity });
    expect(shedOf(simulate([...polls, ...stream(100, 0, 3000, { before: 4 })]))).toEqual([]);
  });

  it("of a burst of cheap requests among dear ones", () => {
    const cheap = burst(500, 2000, { isNew, before: 0.03, wait: 30 });
    expect(shedOf(simulate([...cheap, ...stream(120, 0, 3000, { before: 4 })]))).toEqual([]);
  });

  it("of long polls or cheap requests, beside work that comes after an await", () => {
    const dear = stream(140, 0, 3500, { ...HANDLERS.after, key: "other" });
    for (const rush of [
      burst(3000, 1400, { isNew, before: 0.1, wait: Infinity }),
      burst(500, 1400, { isNew, wait: 30 }),
    ])
      expect(shedOf(simulate([...rush, ...dear], { acceptMs: 0.2 }))).toHaveLength(0);
  });

  describe.each([100, 300, 1000, 3500])("where the work follows a wait of %i ms,", (wait) => {
    const slow = (load) => stream(load * CAPACITY, 0, 14_000, { isNew, wait, after: 4 });

    it("at 80% of capacity", () => {
      expect(shedOf(simulate(slow(0.8)))).toHaveLength(0);
    });

    it("after a pause", () => {
      expect(shedOf(simulate(slow(0.6), pauseAt(6000, 200)))).toHaveLength(0);
    });

    it("of a burst of cheap requests", () => {
      expect(shedOf(simulate([...slow(0.6), ...burst(500, 9000, { key: "other", wait: 5 })]))).toHaveLength(
        0,
      );
    });
  });

  it.each([30, 100, 300, 1000])(
    "of a rush of long polls or streams, beside work after a wait of %i ms",
    (wait) => {
      const dear = stream(0.6 * CAPACITY, 0, 12_000, { wait, after: 4, key: "other" });
      for (const streams of [false, true]) {
        const rush = burst(3000, 6000, { isNew, before: 0.1, wait: Infinity, streams }).map((it, key) => ({
          ...it,
          key,
        }));
        expect(shedOf(simulate([...rush, ...dear]))).toHaveLength(0);
      }
    },
  );

  it("where a few slow requests are among quick ones", () => {
    const quick = stream(160, 0, 14_000, { isNew, wait: 5, after: 4 });
    const slow = stream(5, 0, 14_000, { isNew, wait: 3500, after: 8 }, 2);
    expect(shedOf(simulate([...quick, ...slow]))).toHaveLength(0);
  });

  it("where the CPU is frozen between requests", () => {
    const requests = [0, 1, 2].flatMap((minute) => burst(20, minute * 60_000 + 1000, { isNew, before: 4 }));
    // The freeze comes as the last response goes out, so it looks like work.
    const meanwhile = (loop) => {
      for (const minute of [0, 1]) loop.after(minute * 60_000 + 1200, () => loop.work(59_800));
    };
    expect(shedOf(simulate(requests, { meanwhile }))).toEqual([]);
  });
});

describe("a rush of new connections that the app alone would serve", () => {
  it.each([
    ["2,000 a second", 2000, { before: 0.1, wait: 5, after: 0.1 }, 0.2],
    ["1,000 a second, slow to accept", 1000, { wait: 5, after: 0.1 }, 0.7],
    ["more than can be accepted in time", 2000, { before: 0.1 }, 0.5],
    ["so many that reading fills the loop", 3500, { before: 0.03 }, 0.2],
    ["TLS handshakes", 400, { wait: 5, after: 0.1 }, 1.5],
  ])("is not shed: %s", (_, perSecond, handler, acceptMs) => {
    const rush = stream(perSecond, 500, 2500, { ...handler, isNew: true });
    for (const dearPerSecond of [50, 150]) {
      const before = stream(dearPerSecond, 0, 500, HANDLERS.after);
      expect(shedOf(simulate([...before, ...rush], { acceptMs, ...pauseAt(700, 60) }))).toHaveLength(0);
    }
  });

  it("is not shed when each is a long poll, beside dear requests", () => {
    const polls = burst(3000, 500, { isNew: true, before: 0.1, wait: Infinity });
    const dear = stream(60, 0, 2500, { ...HANDLERS.after, key: "other" });
    expect(shedOf(simulate([...polls, ...dear], { acceptMs: 0.2 }))).toHaveLength(0);
  });
});

it.each([2, 10, 50].flatMap((ms) => [10, 200].map((wait) => [ms, wait])))(
  "sheds nothing beside a background job that runs %i ms in every turn, with waits of %i ms",
  (ms, wait) => {
    function meanwhile(loop) {
      const job = () => {
        loop.work(ms);
        if (loop.time < 4000) loop.nextTurn(job);
      };
      loop.after(1000, job);
    }
    expect(shedOf(simulate(stream(300, 0, 4000, { before: 1, wait }), { meanwhile }))).toEqual([]);
  },
);

describe.each([
  ["a database's replies come after 120 ms", { wait: 120, after: 4 }, { timerGapMs: 0 }],
  ["the work lies between two waits", { wait: 30, after: 4, thenWait: 30 }, {}],
  ["the client opens connections once its 150 are busy", HANDLERS.around, { load: 5, pool: 150 }],
  ["handlers send their headers first", { ...HANDLERS.after, streams: true }, {}],
  ["no headers are ever sent, as for upgrades", { ...HANDLERS.after, fails: true }, {}],
  // Nothing shows that these have begun until their first wait is over.
  ["the work follows a wait of 300 ms", { wait: 300, after: 4 }, { fromMs: 3500 }],
  [
    "the work follows a wait of a second",
    { wait: 1000, after: 4 },
    { floodAt: 4000, fromMs: 10_000, toMs: 15_000 },
  ],
])(
  "a flood in which %s",
  (_, handler, { load = 3, floodAt = 2000, fromMs = floodAt, toMs = 7000, ...options }) => {
    it.each([1, 2, 3])("is served on time, light callers and all (%i)", (seed) => {
      const requests = [
        ...stream(0.6 * CAPACITY, 0, floodAt, handler, seed),
        ...stream(load * CAPACITY, floodAt, toMs, handler, seed),
        ...Array.from({ length: 10 }, (_, key) =>
          stream(5, floodAt, toMs, { ...handler, key }, key + 9),
        ).flat(),
      ];
      const flood = simulate(requests, options).filter(({ at }) => at >= fromMs);
      const isLate = ({ tookMs = Infinity }) => tookMs > handler.wait + 470;
      expect(flood.filter((it) => !isLate(it)).length).toBeGreaterThan(
        (0.8 * CAPACITY * (toMs - fromMs)) / 1000,
      );
      expect(flood.filter((it) => it.key !== "caller" && isLate(it))).toEqual([]);
      expect(p99Of(flood) - handler.wait).toBeLessThan(300);
    });
  },
);

it.each([5, 150, 1500])(
  "holds no cheap requests that wait %i ms for the cost of a few slow and dear ones",
  (wait) => {
    const reports = stream(4, 0, 15_000, { wait: 1000, after: 50 });
    const pages = stream(200, 9000, 15_000, { wait, after: 0.3, key: "pages" }, 2);
    const waits = simulate([...reports, ...pages]).map(({ at, startedAt = Infinity }) => startedAt - at);
    expect(Math.max(...waits)).toBeLessThan(200);
  },
);

it.each([100, 300])("serves a flood in which half are cheap, and half work after a wait of %i ms", (wait) => {
  const mixed = (perSecond, fromMs, toMs) => [
    ...stream(perSecond / 2, fromMs, toMs, { wait: 2 }),
    ...stream(perSecond / 2, fromMs, toMs, { wait, after: 8 }, 2),
  ];
  const results = simulate([...mixed(0.6 * CAPACITY, 0, 3000), ...mixed(3 * CAPACITY, 3000, 10_000)]);
  const settled = results.filter(({ at }) => at > 5000);
  expect(settled.filter(({ tookMs }) => tookMs < wait + 470).length).toBeGreaterThan(0.8 * CAPACITY * 5);
});

it("does not take start-up's work for the cost of the first requests", () => {
  const results = simulate(stream(0.7 * CAPACITY, 100, 900, { wait: 1000, after: 4 }), pauseAt(1, 90));
  expect(Math.max(...results.map(({ at, startedAt }) => startedAt - at))).toBeLessThan(20);
});

it("sheds nothing after a pause under maxInFlight", () => {
  const results = simulate(stream(140, 0, 5000, { wait: 50 }), { maxInFlight: 10, ...pauseAt(2000, 300) });
  expect(shedOf(results)).toEqual([]);
});

it("still protects a process that was frozen for a minute", () => {
  const results = simulate(stream(3 * CAPACITY, 60_000, 67_000, HANDLERS.before), pauseAt(1, 60_000));
  expect(inTime(results.filter(({ at }) => at > 65_000)).length).toBeGreaterThan(1.6 * CAPACITY);
});
