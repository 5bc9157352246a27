/** The methods that Node's parser takes. A pattern with any other is a typing mistake. */
export const METHODS: ReadonlySet<string> = new Set(
  `ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY MKCALENDAR MKCOL
  MOVE NOTIFY OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY REBIND REPORT SEARCH SOURCE SUBSCRIBE
  TRACE UNBIND UNLINK UNLOCK UNSUBSCRIBE`.split(/\s+/),
);

/** Where clients ask for a request to be taken for another method, as method-override and its like allow. */
export const OVERRIDE_HEADERS: string[] = ["x-http-method-override", "x-http-method", "x-method-override"];
export const OVERRIDE_FIELD = "_method";

/** The methods named by these values, each of which can be a list. */
export function methodsIn(values: unknown[]): string[] {
  return values
    .flat()
    .flatMap((value) => (typeof value === "string" ? value.split(",") : []))
    .map((name) => name.trim().toUpperCase())
    .filter((name) => METHODS.has(name));
}
