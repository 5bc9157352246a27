import { hash } from "node:crypto";

/** A `sendCommand` for this ioredis `Redis` that puts Lua before a store's script, and `moreArgs()` after its arguments. */
export function sendWithPrelude(client, prelude, moreArgs = () => []) {
  const send = client.sendCommand.bind(client);
  // No script has this hash, so Redis asks for the text.
  let sha = "0".repeat(40);
  return (command, ...rest) => {
    if (!command.name.startsWith("eval")) return send(command, ...rest);
    const [script, ...args] = command.args;
    if (command.name === "eval") sha = hash("sha1", prelude + script);
    command.args = [command.name === "eval" ? prelude + script : sha, ...args, ...moreArgs()];
    return send(command, ...rest);
  };
}

/** The same as a wrapper, which leaves the client itself as it is. */
export function withPrelude(client, prelude, moreArgs) {
  const sendCommand = sendWithPrelude(client, prelude, moreArgs);
  return new Proxy(client, { get: (_, name) => (name === "sendCommand" ? sendCommand : client[name]) });
}
