import { spawn } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { findProgram, startRedis, startRelay, until } from "../src/index.js";

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

it("stops a frozen server", async () => {
  const redis = await startRedis();
  redis.freeze();
  await redis.stop();
  expect(isRunning(redis.pid)).toBe(false);
});

it("ends a frozen server when the process that started it is killed", async () => {
  const script = `
    import { startRedis } from ${JSON.stringify(new URL("../src/index.js", import.meta.url))};
    const redis = await startRedis();
    const [, folder] = await redis.connect().config("GET", "dir");
    redis.freeze();
    process.send({ pid: redis.pid, folder });
  `;
  const child = spawn(process.execPath, ["--input-type=module", "--eval", script], {
    stdio: ["ignore", "inherit", "inherit", "ipc"],
  });
  const [{ pid, folder }] = await once(child, "message");
  onTestFinished(() => rm(folder, { recursive: true }));
  expect(isRunning(pid)).toBe(true);
  child.kill("SIGKILL");
  await until(() => !isRunning(pid));
});

it("reports why a server would not start", async () => {
  await expect(startRedis({ args: ["--no-such-setting", "yes"] })).rejects.toThrow(/no-such-setting/);
});

it("loses a reply after the server has acted on the command", async () => {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const relay = await startRelay(redis.port);
  onTestFinished(relay.stop);
  const client = relay.connect();
  await client.ping();
  relay.loseNextReply();
  // ioredis sends the command again, which is the very hazard that the stores guard against.
  expect(await client.incr("count")).toBe(2);
});

it("names the command to run when a program can be neither found nor installed", async () => {
  vi.stubEnv("PATH", "/nowhere");
  onTestFinished(() => vi.unstubAllEnvs());
  await expect(findProgram("chromium")).rejects.toThrow("sudo apt-get install chromium");
});
