const ADVICE: [names: string[], advice: string][] = [
  [["max", "points", "maxRequests", "rate"], "Use limit."],
  [["windowMs", "timeWindow", "duration", "interval", "period"], 'Use window, such as "1m".'],
  [["keyGenerator", "id"], "Use key."],
  [["handler", "errorResponseBuilder", "message", "errorMessage", "statusCode", "status"], "Use respond."],
  [["standardHeaders", "legacyHeaders", "enableDraftSpec", "addHeaders", "disableHeader"], "Use headers."],
  [["skipSuccessfulRequests", "skipFailedRequests", "requestWasSuccessful"], "Use countIf."],
  [["passOnStoreError", "skipOnError", "insuranceLimiter"], "Use onStoreError."],
  [["allowList", "whitelist"], "Use allow for addresses, or skip for a function."],
  [["redis", "db", "driver", "storeClient"], "Use store: redisStore({ client })."],
  [["nameSpace", "namespace", "keyPrefix"], "Use the Redis store's prefix, or the rule's name."],
  [["identifier", "groupId"], "Use name."],
  [["blockDuration", "exponentialBackoff"], "Use ban: { after, within, for, max }."],
  [["execEvenly"], 'Use algorithm: "leaky-bucket".'],
  [["cache"], "Use store: memoryStore({ maxKeys })."],
  [
    ["onExceeded", "onLimitReached", "onLimited", "onBanReach"],
    'Listen for the "limited" or "banned" event.',
  ],
];

/** What to write here in place of other limiters' option names. */
export const FOREIGN_OPTIONS: Map<string, string> = new Map(
  ADVICE.flatMap(([names, advice]) => names.map((name) => [name, advice])),
);
