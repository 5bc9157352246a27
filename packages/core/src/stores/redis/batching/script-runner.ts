import type { Result } from "../../contract.ts";
import { performance } from "../../real-time.ts";
import type { Health } from "../../resilience/health.ts";
import type { Command } from "../command.ts";
import { decode, type Reply } from "../decode.ts";
import type { Argument, Endpoint } from "../drivers/driver.ts";
import { encode, type Request, setDeadline } from "../encode.ts";
import { KeyRefused, TurnedAway } from "../errors.ts";
import { script } from "../script.generated.ts";
import { ReplyStatus } from "../wire-layout.ts";
import type { Latency } from "./patience.ts";
import { ServerClock } from "./server-clock.ts";

/** The first may find no script, the next a clock that has jumped, and each quirk of a server takes one to learn. */
const MAX_SENDS = 4;

export interface ScriptEndpoint extends Endpoint {
  /** Whether these commands' keys are in several slots, so that their script can declare only the first. */
  spansSlots?(commands: readonly Command[]): boolean;
}

/** The commands for one script, and how long they may take. */
export class Call<Item extends Command = Command> {
  readonly commands: Item[];
  /** No send may go on past this. */
  lastChance: number;
  /** Others are ahead of it, so its round trip says nothing of the distance. */
  readonly isBehindOthers: boolean;
  /** When the current send is given up on. The script does nothing if its reply could not be back by then. */
  giveUpAt = 0;
  sentAt = 0;
  sends = 0;
  /** Goes last in the script, and its result is not read. */
  marker: Command | undefined;
  request: Request | undefined;
  /** The server's time, if it found that the last send had a calendar period wrong. */
  periodsAt: number | undefined;

  constructor(commands: Item[], lastChance: number = Infinity, isBehindOthers = false) {
    this.commands = commands;
    this.lastChance = lastChance;
    this.isBehindOthers = isBehindOthers;
  }

  /** The client may hold the request still, and write it later or again. From now on the script would ignore it. */
  abandon(): void {
    this.lastChance = 0;
    if (this.request) setDeadline(this.request, 0);
  }
}

/** Runs the script on one server, and learns that server's clock and quirks from its replies. */
export class ScriptRunner {
  replies = 0;
  readonly #endpoint: ScriptEndpoint;
  readonly #latency: Latency;
  readonly #health: Health;
  readonly #clock = new ServerClock();
  #needsSenderTime = false;
  #declareOldKeys = false;

  constructor(endpoint: ScriptEndpoint, latency: Latency, health: Health) {
    this.#endpoint = endpoint;
    this.#latency = latency;
    this.#health = health;
  }

  /** A script that has only its sender's time cannot tell that it is late. */
  get keepsDeadlines(): boolean {
    return !this.#needsSenderTime;
  }

  get knowsClock(): boolean {
    return this.#clock.isKnown;
  }

  /**
   * Settles when the server has answered, however late. It sends again only what is known not to have run. With
   * `hasDeadline` off, the script runs whenever it arrives.
   */
  async run(call: Call, hasDeadline = true): Promise<Result[][]> {
    let withText = !this.#clock.isKnown;
    for (;;) {
      const sentAt = performance.now();
      let reply: Reply | undefined;
      try {
        reply = decode((await this.#send(call, sentAt, withText, hasDeadline)) as Buffer);
        this.#learn(reply, call, sentAt);
      } catch (error) {
        if (withText || !(error as Error).message.includes("NOSCRIPT")) {
          call.abandon();
          throw error;
        }
      }
      if (reply?.status === ReplyStatus.Done) return reply.results(call.commands);
      if (reply?.status === ReplyStatus.KeyRefused) throw new KeyRefused("Redis refused an undeclared key");
      withText = !reply;
      if (
        call.sends === MAX_SENDS ||
        performance.now() >= call.lastChance ||
        this.#endpoint.state() !== "ready"
      ) {
        throw new TurnedAway("Redis did not answer in time");
      }
    }
  }

  #send(call: Call, now: number, withText: boolean, hasDeadline: boolean): Promise<unknown> {
    const senderTime = this.#needsSenderTime ? Date.now() : 0;
    const commands = call.marker ? [...call.commands, call.marker] : call.commands;
    const request = encode(commands, senderTime || (call.periodsAt ?? this.#clock.guess(now)), {
      senderTime,
      declareOldKeys: this.#declareOldKeys,
    });
    call.request = request;
    call.sentAt = now;
    call.sends++;
    call.giveUpAt = Math.min(now + this.#latency.allowanceMs, call.lastChance);
    setDeadline(request, hasDeadline ? this.#clock.at(call.giveUpAt) : Infinity);
    this.#health.calls++;
    const { keys, payload } = request;
    const declared = this.#endpoint.spansSlots?.(commands) ? 1 : keys.length;
    const args: Argument[] = [withText ? script.lua : script.sha, String(declared)];
    for (let index = 0; index < keys.length; index++) {
      args.push(keys[index]);
      if (index === declared - 1) args.push(payload);
    }
    return this.#endpoint.send(withText ? "eval" : "evalsha", args);
  }

  #learn({ status, time }: Reply, call: Call, sentAt: number): void {
    const now = performance.now();
    this.replies++;
    this.#latency.observe(now - sentAt, call.isBehindOthers);
    this.#health.called(now - sentAt, call.commands.length);
    if (status === ReplyStatus.NoClock) this.#needsSenderTime = true;
    else this.#clock.observe(time, sentAt, now);
    if (status === ReplyStatus.OtherPeriod) call.periodsAt = time;
    if (status === ReplyStatus.DeclareOldKeys) this.#declareOldKeys = true;
  }
}
