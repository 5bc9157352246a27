import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { startRedis } from "@spillway/testkit";
import { redisStore } from "spillway";
import { onTestFinished } from "vitest";

class ManualReader extends MetricReader {
  async onShutdown() {}
  async onForceFlush() {}
}

/** A real SDK. `collect` gives each metric's points by its name, as `{ value, ...attributes }`. */
export function startSdk() {
  const reader = new ManualReader();
  const meterProvider = new MeterProvider({ readers: [reader] });
  onTestFinished(() => meterProvider.shutdown());

  async function collect() {
    const { resourceMetrics, errors } = await reader.collect();
    if (errors.length > 0) throw errors[0];
    const metrics = resourceMetrics.scopeMetrics.flatMap((scope) => scope.metrics);
    return Object.fromEntries(
      metrics.map(({ descriptor, dataPoints }) => [
        descriptor.name,
        dataPoints.map(({ value, attributes }) => ({ value, ...attributes })),
      ]),
    );
  }
  return { meterProvider, collect };
}

/** A store whose Redis can be made to refuse every script, and to run them again. */
export async function startStore() {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const client = redis.connect();
  await client.ping();
  return {
    store: redisStore({ client, timeout: "20s" }),
    fail: () => client.acl("SETUSER", "default", "-@scripting"),
    recover: () => client.acl("SETUSER", "default", "+@scripting"),
  };
}
