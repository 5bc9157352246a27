export { createClock, withClock } from "./clock.js";
export { createModel } from "./models/model.js";
export { findProgram } from "./programs/find-program.js";
export { ioredisVersions } from "./servers/clients.js";
export { startCluster } from "./servers/cluster.js";
export { hasSynced, startRedis } from "./servers/redis.js";
export { startRelay } from "./servers/relay.js";
export { startSentinel } from "./servers/sentinel.js";
export { until } from "./until.js";
