import { spawn } from "node:child_process";
import { once } from "node:events";

/**
 * The shell prints the server's id and waits for its own input to end, which the system sees to however
 * this process dies. SIGKILL then ends even a frozen server.
 */
const SUPERVISOR = `
  "$@" 2>&1 &
  echo "supervising $!"
  exec >/dev/null
  read -r _
  kill -KILL $!
  wait
`;

/** Starts a server that cannot outlive this process, and resolves once its output matches `ready`. */
export async function supervise(program, args, ready) {
  // Detached, so that Ctrl-C does not end the shell before it has ended the server.
  const shell = spawn("/bin/sh", ["-c", SUPERVISOR, "sh", program, ...args], {
    detached: true,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const exited = once(shell, "exit");
  const kill = async () => {
    shell.stdin.destroy();
    await exited;
  };

  let output = "";
  const pid = await new Promise((resolve) => {
    shell.stdout.on("end", resolve).on("data", function read(text) {
      output += text;
      const announced = /supervising (\d+)/.exec(output);
      if (!announced || !ready.test(output)) return;
      shell.stdout.off("data", read);
      resolve(Number(announced[1]));
    });
  });
  if (pid) return { pid, kill };
  await kill();
  throw new Error(`${program} ended before it was ready:\n${output}`);
}
