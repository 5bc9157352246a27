import { readWhole } from "@spillway/core/internal";
import { readHeaderName } from "../header-name.ts";
import { LOST_ADDRESS, type RequestReader, type Trust } from "../host.ts";
import { Source, toKey } from "../keys/key.ts";
import { commaBefore, parseHop } from "./forwarded.ts";
import { groupAddress, isClientIPv6, parseAddress } from "./parse.ts";
import { ProxyWarnings } from "./proxy-warnings.ts";
import { isPrivate, MAX_HOPS, readRanges, readTrustProxy, trustNobody, trustsEveryone } from "./trust.ts";

export interface AddressOptions {
  /**
   * Addresses and CIDR ranges that are never limited. A forwarded request matches only through proxies that are
   * trusted by count or address.
   * @defaultValue none
   */
  allow?: string | readonly string[];
  /**
   * The proxies in front of the app: how many there are, or their addresses and CIDR ranges. 0 says there is none.
   * @defaultValue the framework's setting; where that trusts everyone, the nearest public address is the client
   */
  trustProxy?: number | string | readonly string[] | false;
  /**
   * The header that holds the client's address, such as `"cf-connecting-ip"`. Only a trusted proxy is believed.
   * @defaultValue `"x-forwarded-for"`
   */
  ipHeader?: string;
  /**
   * The length of the IPv6 prefix that counts as one client, from 1 to 128.
   * @defaultValue 56
   */
  ipv6Subnet?: number;
}

export interface Client {
  address: string;
  key: string;
  /** Named by a proxy that is trusted by count or address, and not itself a proxy to all appearances. */
  vouchedFor: boolean;
}

/** The other end of a connection. */
export interface Peer extends Client {
  /** It may be a proxy that no setting describes, so the app's own `req.ip` is worth asking for. */
  mayBeProxy: boolean;
}

/** The peer on a host that has no socket to ask. */
export const NO_ADDRESS = "";
export const X_FORWARDED_FOR = "x-forwarded-for";

/** Finds out which address a request comes from. */
export class Clients<Req> {
  readonly #host: RequestReader<Req>;
  readonly #trust: Trust | undefined;
  readonly #header: string | undefined;
  readonly #ipv6Subnet: number;
  readonly #allow: ((address: string) => boolean) | undefined;
  readonly #peers = new WeakMap<object, Peer>();
  readonly #trustsEveryone = new WeakMap<Trust, boolean>();
  readonly #warnings: ProxyWarnings;

  constructor(host: RequestReader<Req>, options: AddressOptions) {
    const { trustProxy, ipHeader, ipv6Subnet, allow } = options;
    this.#host = host;
    this.#trust = trustProxy === undefined ? undefined : readTrustProxy(trustProxy);
    this.#header = ipHeader === undefined ? undefined : readHeaderName("ipHeader", ipHeader);
    this.#ipv6Subnet = readWhole("ipv6Subnet", ipv6Subnet ?? 56, 1, 128);
    this.#allow = allow === undefined ? undefined : readRanges("allow", allow);
    this.#warnings = new ProxyWarnings(this.#trust === trustNobody);
  }

  /** The other end of the connection. Ask before waiting for anything: a closed socket has no address. */
  peer(request: Req): Peer {
    const connection = this.#host.connection?.(request);
    return (connection && this.#peers.get(connection)) ?? this.#readPeer(request, connection);
  }

  find(request: Req, peer: Peer): Client {
    const own = peer.mayBeProxy ? this.#ownAddress(request, peer) : undefined;
    if (own !== undefined) return this.#client(own, false);
    const name = this.#headerOf(request);
    const forwarded = this.#host.header(request, name);
    if (name !== X_FORWARDED_FOR) {
      if (forwarded) this.#warnings.sawIpHeader();
      else this.#warnings.missedIpHeader(name, this.#host.header(request, X_FORWARDED_FOR) !== undefined);
    }
    return forwarded ? this.#follow(request, name, forwarded, peer) : peer;
  }

  get hasAllowList(): boolean {
    return this.#allow !== undefined;
  }

  isAllowed(request: Req, { address, vouchedFor }: Client): boolean {
    if (!this.#allow?.(address)) return false;
    if (vouchedFor) return true;
    const peer = this.peer(request);
    if (peer.mayBeProxy && this.#ownAddress(request, peer) !== undefined) return false;
    const names = [this.#headerOf(request), X_FORWARDED_FOR, "forwarded", "x-real-ip"];
    return names.every((name) => this.#host.header(request, name) === undefined);
  }

  /** The key of an address as a person types it, or as events show it. */
  keyOf(typed: string): string | undefined {
    const text = typed.trim().replace(`/${this.#ipv6Subnet}`, "");
    const address = parseAddress(text);
    return address && this.#client(address, false).key;
  }

  /** What counts as one client, if the id is a client's address. Any other id is given back. */
  groupIfAddress(id: string): string {
    return isClientIPv6(id) ? groupAddress(parseAddress(id) as string, this.#ipv6Subnet) : id;
  }

  #readPeer(request: Req, connection: object | undefined): Peer {
    const address = tidy(this.#host.peer(request));
    // Joined, it is one flat string, which each request of the connection reads faster than a concatenation.
    const key = [Source.Address, groupAddress(address, this.#ipv6Subnet)].join(":");
    const mayBeProxy = !this.#trust && !this.#header && isPrivate(address);
    const peer = { address, key, vouchedFor: false, mayBeProxy };
    if (connection) this.#peers.set(connection, peer);
    return peer;
  }

  /**
   * An app's own `req.ip` often comes from a header that anyone can send. So it is taken only where the alternative
   * is one counter for all: from a proxy on a private address that no setting trusts.
   */
  #ownAddress(request: Req, { address }: Client): string | undefined {
    const own = this.#host.ownAddress?.(request);
    if (typeof own !== "string") return undefined;
    const parsed = parseAddress(own.trim());
    return parsed === address || this.#host.trust?.(request)(address, 0, [address]) ? undefined : parsed;
  }

  #headerOf(request: Req): string {
    return this.#header ?? this.#host.ipHeader?.(request) ?? X_FORWARDED_FOR;
  }

  /** Walks the header from its right end, which the nearest proxy wrote, to the first hop that is not trusted. */
  #follow(request: Req, name: string, header: string, peer: Client): Client {
    const given = this.#trust ?? this.#host.trust?.(request) ?? trustNobody;
    const blind = this.#isBlind(given);
    const trust: Trust = blind ? isPrivate : given;
    const hops = [peer.address];
    let address = peer.address;
    let end = header.length;
    while (end > 0 && hops.length <= MAX_HOPS && trust(hops[hops.length - 1], hops.length - 1, hops)) {
      const comma = commaBefore(header, end);
      const entry = header.slice(comma + 1, end).trim();
      end = comma;
      if (entry === "") continue;
      // A hop without an address can still be trusted by count. If not, it is counted against the proxy before it.
      const next = parseHop(entry, name);
      hops.push(next ?? LOST_ADDRESS);
      address = next ?? address;
    }

    if (blind && this.#warnings.suspectsBalancer) this.#lookBeyond(address, name, header, end);
    if (hops.length > 1) {
      const isProxy = hops[hops.length - 1] !== address || (end > 0 && isPrivate(address));
      return this.#client(address, !blind && !isProxy);
    }
    if (!blind && end > 0 && address !== LOST_ADDRESS) this.#warnings.sawUntrustedProxy(name);
    return peer;
  }

  /** The nearest public address was taken for the client. The rest of the header may show it to be a proxy. */
  #lookBeyond(address: string, name: string, header: string, end: number): void {
    if (address === LOST_ADDRESS || isPrivate(address)) return;
    const first = end > 0 ? parseHop(header.slice(0, end).split(",")[0].trim(), name) : undefined;
    this.#warnings.sawPublicHop(
      address,
      first && !isPrivate(first) ? first : undefined,
      header.split(",").length,
    );
  }

  #isBlind(trust: Trust): boolean {
    if (!this.#trustsEveryone.has(trust)) this.#trustsEveryone.set(trust, trustsEveryone(trust));
    return this.#trustsEveryone.get(trust) as boolean;
  }

  #client(address: string, vouchedFor: boolean): Client {
    return { address, key: toKey(Source.Address, groupAddress(address, this.#ipv6Subnet)), vouchedFor };
  }
}

function tidy(peer: string | undefined): string {
  if (peer === undefined) return NO_ADDRESS;
  return peer.includes(":") ? (parseAddress(peer) ?? LOST_ADDRESS) : peer;
}
