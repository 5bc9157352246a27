// What Redis gives a script. The files in this folder run only there, so the build checks their types.

export declare const KEYS: string[];
export declare const ARGV: string[];

export declare const redis: {
  call<Reply = unknown>(this: void, command: string, ...args: string[]): Reply;
  /** Gives a table in place of an error. */
  pcall(this: void, command: string, ...args: string[]): string | object;
};

declare const struct: {
  pack(this: void, format: string, ...values: number[]): string;
  /** The values, then the position after them. Positions count from 1. */
  unpack(this: void, format: string, bytes: string, position: number): LuaMultiReturn<number[]>;
};

// Locals are quicker to reach than a global's fields.
export const pack = struct.pack;
export const unpackBytes = struct.unpack;

export declare const string: { format(this: void, format: string, value: number): string };
export declare const table: { concat(this: void, parts: string[]): string };
export declare function tonumber(text: string): number;

/** Redis 7.2.0 to 7.2.4 spell some whole numbers with an exponent, and then refuse them. */
export function digits(whole: number): string {
  return string.format("%d", whole);
}
