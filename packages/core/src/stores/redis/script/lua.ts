// What Redis gives a script. The files in this folder run only there, so the build checks their types.

export declare const KEYS: string[];
export declare const ARGV: string[];

export declare const redis: {
  call<Reply = unknown>(this: void, command: string, ...args: string[]): Reply;
  /** Gives a table in place of an error. */
  pcall<Reply = string>(this: void, command: string, ...args: string[]): Reply | { err: string };
  setresp?: unknown;
};

type Field = number | string;

declare const struct: {
  pack<Fields extends Field[] = number[]>(this: void, format: string, ...fields: Fields): string;
  /** The fields, then the position after them. Positions count from 1. */
  unpack<Fields extends Field[] = number[]>(
    this: void,
    format: string,
    bytes: string,
    position: number,
  ): LuaMultiReturn<[...Fields, number]>;
};

export declare const string: {
  format(this: void, format: string, value: number): string;
  /** From and to count from 1, or back from -1, and both are included. */
  sub(this: void, text: string, from: number, to?: number): string;
  match(this: void, text: string, pattern: string): string | undefined;
};
export declare const table: {
  concat(this: void, parts: string[], separator?: string, from?: number, to?: number): string;
  remove(this: void, list: unknown[], position: number): void;
};
/** What the table lacks is then read from `__index`. */
export declare function setmetatable<Base>(table: Partial<Base>, meta: { __index: Base }): Base;
export declare function tonumber(text: string): number;
export declare function select(count: "#", ...values: unknown[]): number;

// Locals are quicker to reach than a global's fields.
export const pack = struct.pack;
export const unpackBytes = struct.unpack;
export const sub = string.sub;

/** Redis 7.2.0 to 7.2.4 spell some whole numbers with an exponent, and then refuse them. */
export function digits(whole: number): string {
  return string.format("%d", whole);
}
