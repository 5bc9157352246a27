import { invalid, readWhole } from "@spillway/core/internal";
import proxyAddr from "proxy-addr";
import type { Trust } from "../host.ts";

/** How far a forwarding header is followed. Real chains have a handful of hops. */
export const MAX_HOPS = 32;

const MAX_REMEMBERED = 256;

export const trustNobody: Trust = () => false;

const BY_COUNT = Array.from({ length: MAX_HOPS + 2 }, (_, count): Trust => {
  return (_address, hop) => hop < count;
});

/** Trusts the nearest hops, whatever their addresses. `Infinity` trusts everyone. */
export function trustHops(count: number): Trust {
  return BY_COUNT[Math.min(Math.ceil(count), MAX_HOPS + 1)];
}

/** Carrier-grade NAT's range is here since clouds use it inside. */
const isInPrivateRange = readRanges("", "loopback, linklocal, uniquelocal, 100.64.0.0/10");
/** How those ranges begin. It spares most clients' addresses the parsing, which is slow. */
const MAY_BE_PRIVATE = /^(?:(?:10|100|127|169|172|192)\.|[f0:])/i;

/** Whether it is an address that no internet client has. */
export function isPrivate(address: string): boolean {
  return MAY_BE_PRIVATE.test(address) && isInPrivateRange(address);
}

export function readRanges(option: string, value: unknown): (address: string) => boolean {
  const needs = 'addresses or CIDR ranges, such as ["10.0.0.0/8", "2001:db8::1"]';
  const ranges = [value].flat().flatMap((item) => (typeof item === "string" ? item.split(",") : [item]));
  try {
    const contains = proxyAddr.compile(ranges.map((range) => (range as string).trim().toLowerCase()));
    return remembering((address) => contains(address, 0));
  } catch (error) {
    const isText = ranges.every((range) => typeof range === "string");
    throw invalid("INVALID_ADDRESS", option, value, needs, isText ? `(${(error as Error).message})` : "");
  }
}

/** The same few proxies are asked about on every request, and each asking parses the address. */
function remembering(contains: (address: string) => boolean): (address: string) => boolean {
  const answers = new Map<string, boolean>();
  return (address) => {
    let answer = answers.get(address);
    if (answer === undefined) {
      if (answers.size >= MAX_REMEMBERED) answers.clear();
      answer = contains(address);
      answers.set(address, answer);
    }
    return answer;
  };
}

export function readTrustProxy(value: unknown): Trust {
  if (value === true) {
    const fix = "Trusting everyone lets a client choose its address. Behind one load balancer, write 1.";
    throw invalid("INVALID_OPTION", "trustProxy", value, "a number of proxies or their addresses", fix);
  }
  if (value === false || value === 0) return trustNobody;
  if (typeof value === "number" || (typeof value === "string" && /^\s*\d+\s*$/.test(value))) {
    return trustHops(readWhole("trustProxy", value, 0, MAX_HOPS));
  }
  return readRanges("trustProxy", value);
}

/** A longer chain than any real one, of reserved addresses that no real proxy has. */
const STRANGERS = Array.from({ length: MAX_HOPS + 1 }, (_, hop) => (hop % 2 ? "240.0.0.1" : "192.0.2.1"));

/** Frameworks have many ways to say so, a function among them, so it is found out by asking. */
export function trustsEveryone(trust: Trust): boolean {
  return STRANGERS.every((address, hop) => trust(address, hop, STRANGERS.slice(0, hop + 1)));
}
