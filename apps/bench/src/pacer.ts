// One of the two processes of trials/pacing.ts.
import { once } from "node:events";
import { Redis } from "ioredis";
import { type AlgorithmName, createLimiter, redisStore } from "spillway";
import { assertNoFallback } from "./contenders/spillway.ts";

const [url, algorithm] = process.argv.slice(2);
process.once("disconnect", () => process.exit());

const store = redisStore({ client: new Redis(url) });
const limiter = createLimiter({ limit: 200, window: "1s", algorithm: algorithm as AlgorithmName, store });
await limiter.peek("api");
process.send?.("ready");

await once(process, "message");
await Promise.all(Array.from({ length: 500 }, () => limiter.wait("api")));
assertNoFallback(limiter);
process.send?.("done");
