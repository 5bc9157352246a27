// What the adapters build on. It may change with any release.
export { trustHops } from "./address/trust.ts";
export { type HttpLimiter, joinLimiters } from "./controls/limiter.ts";
export type { Exchange } from "./exchange/exchange.ts";
export { exchangeSignals } from "./exchange/signals.ts";
export { type Extractors, extractors } from "./extractors/extractors.ts";
export { Guard, resume } from "./guard.ts";
export { type Host, LOST_ADDRESS, type ResponseHead, type SentResponse, type Trust } from "./host.ts";
export { withoutTrailingSlash } from "./matching/pattern.ts";
export { keepingHeaders } from "./middleware/keep-headers.ts";
export { contextOf } from "./middleware/request-outcome.ts";
export { setHeadersIn } from "./node/head.ts";
export { holdHeader } from "./node/held-headers.ts";
export { nodeHost } from "./node/node-host.ts";
export { watchOf } from "./node/response-watch.ts";
export { SocketExchange } from "./node/socket-exchange.ts";
export {
  type HttpRuleOptions,
  hasRules,
  type Respond,
  type Rules,
  type RulesOrOverload,
  SHARED_FIELDS,
  type SharedOptions,
} from "./options.ts";
export type { RequestDecision } from "./request-decision.ts";
export { RequestView } from "./request-view.ts";
export { refusalOf, statusOf } from "./response/problem.ts";
export type { AppliedRule } from "./rules/applied-rule.ts";
export type { HttpRule } from "./rules/http-rule.ts";
export { exempt, Policy } from "./rules/policy.ts";
export { checkNeedsNoRouter } from "./rules/routeless.ts";
export { addScopedRules } from "./rules/scoped-rules.ts";
export { webInput } from "./web/parsed-input.ts";
export { WebExchange } from "./web/web-exchange.ts";
export { type WebReply, webGuard } from "./web/web-guard.ts";
export { peerFrom, webRequest } from "./web/web-request.ts";
export { checkIsOptions, wrongHost } from "./wrong-host.ts";
