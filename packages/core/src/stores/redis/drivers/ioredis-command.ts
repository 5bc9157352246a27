// `callBuffer` copies a command's arguments three times and then writes each by itself. For a script of many keys that
// is a quarter of all that Node spends on its decisions. So the store fills in a command itself, for `sendCommand`.
import type { Argument } from "./driver.ts";

/** The library's own `Command`. */
export interface Command {
  name: string;
  args: Argument[];
  /** Lets the library's `toWritable` take a Buffer. */
  bufferMode: boolean;
  toWritable(): Argument;
}

export interface HasPipelines {
  pipeline(): { callBuffer(name: string): unknown };
}

/** A client does not show its library's `Command` class. Given this for a client, `callBuffer` hands one back unsent. */
const NO_CLIENT = { options: {}, sendCommand: (command: Command) => command };

/** Gives the function that makes this client's commands. */
export function commandsFor(client: HasPipelines): (name: string, args: Argument[]) => Command {
  // A wrapper may have bound the client's own `callBuffer`, which would then send the command.
  const { callBuffer } = client.pipeline();
  return (name, args) => {
    const command = callBuffer.call(NO_CLIENT, name) as Command;
    command.args = args;
    command.bufferMode = true;
    command.toWritable = toWritable;
    return command;
  };
}

/** Writes all the text in one go, with a gap that the Buffer then fills. It runs again if the client resends. */
function toWritable(this: Command): Argument {
  const { name, args } = this;
  let text = `*${args.length + 1}\r\n$${name.length}\r\n${name}\r\n`;
  let gap: { at: number; bytes: Buffer } | undefined;
  for (const arg of args) {
    if (typeof arg === "string") text += `$${arg.length}\r\n${arg}\r\n`;
    else {
      text += `$${arg.length}\r\n`;
      gap = { at: text.length, bytes: arg };
      text += `${" ".repeat(arg.length)}\r\n`;
    }
  }
  // The lengths above are right only for ASCII, which a prefix need not be.
  if (Buffer.byteLength(text) !== text.length) return Object.getPrototypeOf(this).toWritable.call(this);
  const message = Buffer.from(text, "latin1");
  if (gap) message.set(gap.bytes, gap.at);
  return message;
}
