import { spawn } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export interface ScratchRedis {
  url: string;
  stop(): Promise<void>;
}

/** Starts the PATH's `redis-server` on a private socket, saving nothing. Gives nothing if that fails. */
export async function startScratchRedis(): Promise<ScratchRedis | undefined> {
  const folder = await mkdtemp(join(tmpdir(), "spillway-demo-"));
  const socket = join(folder, "redis.sock");
  const server = spawn("redis-server", ["--port", "0", "--unixsocket", socket, "--save", ""], {
    cwd: folder,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const kill = () => server.kill();
  // Also when this process ends by an uncaught error.
  process.once("exit", kill);
  const gone = new Promise((resolve) => server.on("error", resolve).on("close", resolve)).then(async () => {
    process.off("exit", kill);
    await rm(folder, { recursive: true, force: true });
    return undefined;
  });

  async function stop(): Promise<void> {
    kill();
    await gone;
  }

  const ready = new Promise<ScratchRedis>((resolve) => {
    createInterface(server.stdout).on("line", (line) => {
      if (/ready to accept connections/i.test(line)) resolve({ url: socket, stop });
    });
  });
  return Promise.race([ready, gone]);
}
