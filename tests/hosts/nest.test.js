import "reflect-metadata";
import { once } from "node:events";
import { ApolloDriver } from "@nestjs/apollo";
import { Controller, Get, Inject, Post, UnauthorizedException, UseGuards } from "@nestjs/common";
import { APP_GUARD } from "@nestjs/core";
import {
  GraphQLModule,
  GraphQLSchemaHost,
  ObjectType,
  Query,
  ResolveField,
  ResolveReference,
  Resolver,
  TypeMetadataStorage,
} from "@nestjs/graphql";
import { IoAdapter } from "@nestjs/platform-socket.io";
import { WsAdapter } from "@nestjs/platform-ws";
import { SubscribeMessage, WebSocketGateway } from "@nestjs/websockets";
import { until } from "@spillway/testkit";
import { createClient } from "graphql-ws";
import { io } from "socket.io-client";
import {
  apiKey,
  ip,
  memoryStore,
  RateLimit,
  RateLimitException,
  RateLimiter,
  RateLimitModule,
  user,
} from "spillway/nest";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";
import { forwarded, remaining, times } from "../http/support/client.js";
import { createNest, decorated, initNest, platformOf } from "../http/support/hosts/nest.js";
import { gate, listen, useRedis } from "../http/support/suite.js";

const redis = useRedis();
const hourly = (limit, more) => ({ limit, window: "1h", ...more });
const ok = () => "ok";
const as = (name, count = 1) => times(count, () => (name ? { authorization: name } : {}));

const accounts = new WeakMap();

/** Signs in whoever gives a name, a moment later, and turns the others away. */
const authenticate = {
  async canActivate(context) {
    const request = context.getType() === "graphql" ? context.getArgByIndex(2).req : context.getArgByIndex(0);
    await null;
    if (!request.headers.authorization) throw new UnauthorizedException();
    request.user = { id: request.headers.authorization };
    accounts.set(request, request.user);
    return true;
  },
};

const controller = (methods, decorators = [], path = "") =>
  decorated("Things", [Controller(path), ...decorators], methods);
const guarded = (...decorators) => controller({ find: [Get(), UseGuards(authenticate), ...decorators, ok] });

describe.each(["express", "fastify"])("on %s", (platform) => {
  async function start(options, { imports = [], prepare, ...metadata }) {
    const limits = options ? [RateLimitModule.forRoot(options)] : [];
    const app = await createNest(platformOf(platform), { imports: [...imports, ...limits], ...metadata });
    prepare?.(app);
    const client = await listen(await initNest(app));
    const used = async (keys) => (await app.get(RateLimiter).peek(keys)).used;
    return { ...client, nest: app, used };
  }

  it("is not misled by a body that the app keeps in Node's req.raw", async () => {
    const keepBody = (req, _res, next) => {
      req.raw = Buffer.from("signed");
      next();
    };
    const controllers = [controller({ find: [Get(), ok] })];
    const app = await start(hourly(1), { controllers, prepare: (nest) => nest.use(keepBody) });
    expect(await app.inTurn(times(2))).toEqual([200, 429]);
  });

  it.each([
    ["key", { key: (req) => req.user.id }, [404, 404, 429]],
    ["skip", { skip: (req) => req.user.isAdmin }, [404, 404, 429]],
    ["except", { except: (req) => req.user.isAdmin }, [404, 404, 429]],
    ["cost", { cost: (req) => req.user.weight }, [404, 404, 429]],
    ["match", { match: (req) => req.user.isOnTrial }, [404, 404, 404]],
    ["limit", { key: user(), limit: (req) => req.user.quota, anonymous: { limit: 1 } }, [404, 429, 429]],
    ["limit, with no other to go by", { key: user(), limit: (req) => req.user.quota }, [500, 500, 500]],
  ])("decides a 404 although there is no user for its %s", async (_, options, statuses) => {
    const app = await start(hourly(2, { name: "api", ...options }), { controllers: [guarded()] });
    const answers = [];
    while (answers.length < 3) answers.push((await app.send("GET /missing")).status);
    expect(answers).toEqual(statuses);
  });

  describe("beside authentication", () => {
    const rules = [hourly(5, { name: "address" }), hourly(2, { name: "user", key: user() })];

    it.each([
      ["a route's guard", () => ({ controllers: [guarded()] })],
      [
        "an APP_GUARD",
        () => ({
          controllers: [controller({ find: [Get(), ok] })],
          providers: [{ provide: APP_GUARD, useValue: authenticate }],
        }),
      ],
    ])("counts the user that %s sets, and by address those that it turns away", async (_, metadata) => {
      const app = await start({ rules }, metadata());
      expect(await app.inTurn([...as("ada", 3), ...as("grace")])).toEqual([200, 200, 429, 200]);
      expect(await app.inTurn(as(undefined, 3))).toEqual([401, 401, 429]);
    });

    it("counts the failures of a login whose guard checks the password", async () => {
      const login = hourly(2, {
        key: [ip(), (req) => req.headers.name],
        countIf: (status) => status === 401,
      });
      const app = await start({}, { controllers: [guarded(RateLimit(login))] });
      const guesses = [...times(3, () => ({ name: "ada" })), { name: "grace" }];
      expect(await app.inTurn(guesses)).toEqual([401, 401, 429, 401]);
    });

    const isPro = (req) => req.user?.id === "pro";
    const planOf = async (req) => req.user.id;
    const tiered = (name) => hourly(1, { name, tier: planOf, tiers: { pro: { limit: 9 } } });

    it.each([
      ["a key that falls back", hourly(1, { key: (req) => (isPro(req) ? Math.random() : req.ip) })],
      ["a tier that two rules share", { rules: [tiered("a"), tiered("b")] }],
      ["a limit", hourly((req) => (isPro(req) ? 9 : 1), { name: "plan" })],
      ["except", hourly(1, { except: isPro })],
      ["skip", hourly(1, { skip: isPro })],
    ])("shows the user to %s", async (_, options) => {
      const app = await start(options, { controllers: [guarded()] });
      expect(await app.inTurn(as("pro", 3))).toEqual([200, 200, 200]);
      expect((await app.inTurn(as("ada", 2))).at(-1)).toBe(429);
    });

    const idOf = (req) => accounts.get(req)?.id;
    const byKey = (verify) => ({ name: "plan", key: apiKey({ header: "authorization", verify }) });
    const tiers = { tier: idOf, tiers: { pro: { limit: 9 } } };

    it.each([
      ["a tier", hourly(1, { ...byKey((key) => key), ...tiers })],
      [
        "a limit",
        hourly(
          (req) => (idOf(req) === "pro" ? 9 : 1),
          byKey((key) => key),
        ),
      ],
      ["verify", hourly(1, { ...byKey((_key, req) => idOf(req)), ...tiers })],
    ])("shows %s an account that a guard keeps elsewhere", async (_, options) => {
      const app = await start(options, { controllers: [guarded()] });
      expect(await app.inTurn([...as("pro", 3), ...as("ada", 2)])).toEqual([200, 200, 200, 200, 429]);
    });

    it.each([
      ["an API key", byKey((key) => key)],
      ["an address", {}],
    ])("begins the period of %s on the user's billing day", async (_, key) => {
      const store = memoryStore({ now: () => Date.parse("2030-01-02") });
      const anchor = (req) => req.user && new Date("2029-12-05");
      const app = await start(
        { ...key, store, limit: 1, window: "month", anchor },
        { controllers: [guarded()] },
      );
      await app.inTurn(as("ada"));
      expect((await app.send("GET /", as("ada")[0])).headers["retry-after"]).toBe(`${3 * 86_400}`);
    });

    it.each([
      ["ip()", ip()],
      ["a function", (req) => req.ip],
    ])("counts those turned away under a limit function, by the address from %s", async (_, key) => {
      const app = await start(
        hourly(() => 1, { name: "edge", key }),
        { controllers: [guarded()] },
      );
      expect(await app.inTurn(as(undefined, 2))).toEqual([401, 429]);
    });
  });

  it("adds a class's and a method's rules to the module's, unless told not to", async () => {
    const methods = {
      plain: [Get("plain"), ok],
      more: [Get("more"), RateLimit(hourly(7)), ok],
      alone: [Get("alone"), RateLimit(hourly(6, { inherit: false })), ok],
      free: [Get("free"), RateLimit(false), ok],
    };
    const controllers = [
      controller(methods, [RateLimit(hourly(8))]),
      controller({ plain: methods.plain }, [RateLimit(hourly(8))], "v2"),
    ];
    const app = await start(hourly(9, { name: "all", headers: "draft-8" }), { controllers });
    const seen = [];
    for (const path of ["plain", "more", "alone", "free", "v2/plain"])
      seen.push((await app.send(`GET /${path}`)).headers.ratelimit?.replace(/;t=\d+/g, ""));
    expect(seen).toEqual([
      '"all";r=8, "Things";r=7',
      '"all";r=7, "Things";r=6, "Things.more";r=6',
      '"Things.alone";r=5',
      undefined,
      '"all";r=6, "Things(2)";r=7',
    ]);
  });

  it("sends a refusal through the exception filters, with its headers", async () => {
    const filter = {
      catch: (error, host) =>
        host.getArgByIndex(1).send({ ours: error instanceof RateLimitException, rule: error.decision.rule }),
    };
    const prepare = (app) => app.useGlobalFilters(filter);
    const app = await start(hourly(0, { name: "none" }), { controllers: [guarded()], prepare });
    expect(await app.send()).toMatchObject({
      status: 429,
      headers: { "retry-after": "3600" },
      body: '{"ours":true,"rule":"none"}',
    });
  });

  it("takes its options from a factory, can be injected anywhere, and closes with the app", async () => {
    const store = memoryStore();
    const settings = { module: class {}, providers: [{ provide: "limit", useValue: 3 }], exports: ["limit"] };
    const limits = RateLimitModule.forRootAsync({
      imports: [settings],
      inject: ["limit"],
      useFactory: async (limit) => ({ algorithm: "concurrency", limit, store }),
    });
    class Admin {
      constructor(limiter) {
        this.limiter = limiter;
      }
    }
    Inject(RateLimiter)(Admin, undefined, 0);
    const app = await start(undefined, {
      imports: [limits, { module: class {}, providers: [Admin] }],
      controllers: [controller({ hang: [Get(), () => gate().opened] })],
    });
    const { limiter } = app.nest.get(Admin);
    const call = app.begin();
    await until(async () => (await limiter.peek("127.0.0.1")).remaining === 2);
    call.destroy();
    await app.nest.close();
    expect((await limiter.peek("127.0.0.1")).remaining).toBe(3);
  });

  it.each([
    ["a bad option", [Post(), RateLimit({ limit: 1, ttl: 60 }), ok], /Things\.make: @RateLimit/],
    ["a method that handles no request", [RateLimit(hourly(1)), ok], /routes, resolvers and gateways/],
  ])("refuses %s at start-up", async (_, make, message) => {
    await expect(start({}, { controllers: [controller({ make })] })).rejects.toThrow(message);
  });

  it("lets nothing past a decorator whose module is missing", async () => {
    const app = await start(undefined, { controllers: [guarded(RateLimit(hourly(1)))] });
    expect(await app.inTurn(as("ada"))).toEqual([500]);
  });

  it("never holds a handler that has opted out under overload", async () => {
    const hold = gate();
    const slow = vi.fn(() => hold.opened);
    const things = controller({ slow: [Get(), slow], health: [Get("health"), RateLimit(false), ok] });
    const app = await start({ overload: { maxInFlight: 1, maxWait: 1 } }, { controllers: [things] });
    const held = app.send("GET /");
    await until(() => slow.mock.calls.length > 0);
    expect((await app.send("GET /")).status).toBe(503);
    expect((await app.send("GET /health")).status).toBe(200);
    hold.open();
    await held;
  });

  describe("GraphQL", () => {
    function startGraphql(options, methods) {
      const typeDefs = `type Query { ${Object.keys(methods).map((name) => `${name}: String`)} }`;
      return startSchema(options, { typeDefs }, [decorated("Things", [Resolver()], methods)]);
    }

    async function startSchema(options, schema, providers) {
      const settings = {
        driver: ApolloDriver,
        ...schema,
        playground: false,
        subscriptions: { "graphql-ws": true },
      };
      const app = await start(options, {
        imports: [GraphQLModule.forRoot(settings)],
        providers,
      });
      async function ask(query, headers) {
        const json = { "content-type": "application/json", ...headers };
        const response = await app.send("POST /graphql", json, JSON.stringify({ query }));
        return { ...response, ...JSON.parse(response.body) };
      }
      return { ...app, ask };
    }

    it("charges a request once to the global rules, however many fields it names", async () => {
      const rules = [hourly(9, { name: "address" }), hourly(2, { name: "user", key: user() })];
      const app = await startGraphql({ rules }, { me: [Query(), UseGuards(authenticate), ok] });
      const answers = [];
      for (const headers of as("ada", 3)) answers.push(await app.ask("{ a: me b: me c: me }", headers));
      expect(answers.map(remaining)).toEqual([1, 0, 0]);
      expect(answers[1].data).toEqual({ a: "ok", b: "ok", c: "ok" });
      expect(answers[2].data).toEqual({ a: null, b: null, c: null });
      expect(answers[2].errors[0].extensions).toMatchObject({
        code: "TOO_MANY_REQUESTS",
        retryAfter: expect.any(Number),
      });
      expect(answers[2].headers).toHaveProperty("retry-after");
      expect(await app.used({ address: "127.0.0.1" })).toBe(2);
    });

    it("counts the user behind one field, whichever open field stands beside it", async () => {
      const methods = { open: [Query(), ok], me: [Query(), UseGuards(authenticate), ok] };
      const app = await startGraphql(hourly(2, { name: "calls", key: user() }), methods);
      const answers = [];
      for (const query of ["{ open me }", "{ me open }", "{ open me }"])
        answers.push((await app.ask(query, as("ada")[0])).data.me);
      expect(answers).toEqual(["ok", "ok", null]);
    });

    it("keeps a rule for one field when the field beside it replaces that rule", async () => {
      const methods = { wide: [Query(), RateLimit(hourly(9, { name: "calls" })), ok], me: [Query(), ok] };
      const rules = [hourly(9, { name: "other" }), { name: "calls", limit: 1, window: "1d" }];
      const app = await startGraphql({ rules }, methods);
      expect((await app.ask("{ wide me }")).data.me).toBe("ok");
      expect((await app.ask("{ wide me }")).data.me).toBe(null);
    });

    it("refuses a request once, however many fields it names", async () => {
      const app = await startGraphql(hourly(0), { me: [Query(), ok], you: [Query(), ok] });
      const refused = vi.fn();
      app.nest.get(RateLimiter).on("limited", refused);
      await app.ask("{ a: me b: me you }");
      expect(refused).toHaveBeenCalledTimes(1);
    });

    it("holds a field under overload, though the one beside it has opted out", async () => {
      const hold = gate();
      const slow = vi.fn(() => hold.opened);
      const methods = { slow: [Query(), slow], health: [Query(), RateLimit(false), ok], me: [Query(), ok] };
      const app = await startGraphql({ overload: { maxInFlight: 1, maxWait: 1 } }, methods);
      const held = app.ask("{ slow }");
      await until(() => slow.mock.calls.length > 0);
      const { data } = await app.ask("{ health me }");
      hold.open();
      await held;
      expect(data).toEqual({ health: "ok", me: null });
    });

    describe("with a request that reaches no resolver", () => {
      /** `_entities` belongs to the schema and not to Nest, as in a subgraph. */
      async function startEndpoint(options, settings) {
        const typeDefs = "type Query { me: String, health: String, _entities: String }";
        const _entities = vi.fn(ok);
        const methods = {
          me: [Query(), UseGuards(authenticate), ok],
          health: [Query(), RateLimit(false), ok],
        };
        const schema = { typeDefs, resolvers: { Query: { _entities } }, ...settings };
        return {
          ...(await startSchema(options, schema, [decorated("Things", [Resolver()], methods)])),
          _entities,
        };
      }
      const codeOf = ({ errors }) => errors?.[0].extensions.code;

      it("charges it once, refuses it before any work, and still exempts", async () => {
        const queries = [
          "{ a: _entities b: _entities }",
          "{ health ...F } fragment F on Query { ... { _entities } }",
          "{ me _entities }",
          "{ __typename }",
          "{ __schema { queryType { name } } }",
          "{ me @skip(if: true) }",
          "{ unknown }",
          "{",
        ];
        const app = await startEndpoint(hourly(queries.length));
        const askAll = async () => {
          const answers = [];
          for (const query of queries) answers.push(await app.ask(query, as("ada")[0]));
          return answers;
        };
        const passed = await askAll();
        expect(passed.map(remaining)).toEqual([7, 6, 5, 4, 3, 2, 1, 0]);
        expect(passed.map(codeOf)).not.toContain("TOO_MANY_REQUESTS");
        for (const refused of await askAll()) {
          expect([refused.status, refused.data, codeOf(refused)]).toEqual([200, null, "TOO_MANY_REQUESTS"]);
          expect(refused.headers).toHaveProperty("retry-after");
        }
        expect(app._entities).toHaveBeenCalledTimes(4);
        expect((await app.ask("{ __typename health }")).data.health).toBe("ok");
      });

      it("charges the user whom a resolver beside it finds, in place of the address", async () => {
        const app = await startEndpoint(hourly(9, { name: "calls", key: user() }));
        expect(remaining(await app.ask("{ _entities }"))).toBe(8);
        expect(remaining(await app.ask("{ me _entities }", as("ada")[0]))).toBe(8);
        expect(await app.used({ calls: "ada" })).toBe(1);
        expect(remaining(await app.ask("{ _entities }"))).toBe(7);
      });

      it("charges the address for what it serves beside a user who is refused", async () => {
        const app = await startEndpoint(hourly(1, { key: user() }));
        for (const headers of as("ada", 4)) await app.ask("{ me _entities }", headers);
        // Once as the user, and once as the address.
        expect(app._entities).toHaveBeenCalledTimes(2);
      });

      it("charges a mixed batch once on Redis", async () => {
        const options = hourly(9, { name: "address", store: redis.store() });
        const app = await startEndpoint(options, { allowBatchedHttpRequests: true });
        const batch = ["{ me }", "{ _entities }", "{", "{ health }"].map((query) => ({ query }));
        const headers = { "content-type": "application/json", authorization: "ada" };
        const { body } = await app.send("POST /graphql", headers, JSON.stringify(batch));
        expect(JSON.parse(body)[0].data).toEqual({ me: "ok" });
        expect(await app.used({ address: "127.0.0.1" })).toBe(1);
      });

      it("takes one slot and one place under overload, and frees them", async () => {
        const overload = { maxInFlight: 1, maxWait: "20s" };
        const app = await startEndpoint({ name: "address", algorithm: "concurrency", limit: 1, overload });
        for (const query of ["{ me _entities }", "{ __typename }", "{ _entities }"]) {
          expect((await app.ask(query, as("ada")[0])).errors).toBeUndefined();
          await until(async () => (await app.used({ address: "127.0.0.1" })) === 0);
        }
      });

      it("counts a body that is turned away before its query is parsed", async () => {
        const app = await startEndpoint(hourly(2));
        const send = (body) => app.send("POST /graphql", { "content-type": "application/json" }, body);
        expect([(await send("{}")).status, (await send('{"query":1}')).status]).toEqual([400, 400]);
        expect(codeOf(JSON.parse((await send("{}")).body))).toBe("TOO_MANY_REQUESTS");
      });

      it("does no introspection for a caller who is refused", async () => {
        const app = await startEndpoint(hourly(0));
        const listed = vi.spyOn(app.nest.get(GraphQLSchemaHost).schema, "getDirectives");
        await app.ask("{ __typename }");
        listed.mockClear();
        // Validation lists them too, so a query that has no use for them is the yardstick.
        await app.ask("{ __schema { description } }");
        const whileValidating = listed.mock.calls.length;
        expect(codeOf(await app.ask("{ __schema { directives { name } } }"))).toBe("TOO_MANY_REQUESTS");
        expect(listed).toHaveBeenCalledTimes(2 * whileValidating);
      });

      it("charges on arrival where the app has no resolver, as in a gateway", async () => {
        const context = vi.fn(() => ({}));
        const app = await startSchema(hourly(1), { typeDefs: "type Query { me: String }", context }, []);
        expect(remaining(await app.ask("{ me }"))).toBe(0);
        expect(codeOf(await app.ask("{ me }"))).toBe("TOO_MANY_REQUESTS");
        expect(context).toHaveBeenCalledTimes(1);
      });

      it("answers with an error when a rule's function throws", async () => {
        const app = await startEndpoint(hourly(1, { key: () => Promise.reject(new Error("No key.")) }));
        expect((await app.ask("{ __typename }")).status).toBe(500);
      });

      it("counts one that the context function turns away", async () => {
        const app = await startEndpoint(hourly(1), {
          context: () => Promise.reject(new Error("Who is it?")),
        });
        expect((await app.ask("{ me }")).errors[0].message).toContain("Who is it?");
        expect(codeOf(await app.ask("{ me }"))).toBe("TOO_MANY_REQUESTS");
      });
    });

    it("takes one place under overload for a request and all of its resolvers", async () => {
      const methods = { me: [Query(), RateLimit(hourly(9)), ok] };
      const app = await startGraphql({ overload: { maxInFlight: 1, maxWait: 1 } }, methods);
      expect((await app.ask("{ a: me b: me }")).data).toEqual({ a: "ok", b: "ok" });
    });

    it("charges a resolver's own rules for each alias, and refunds by what it threw", async () => {
      const failures = RateLimit(hourly(2, { name: "login", countIf: (status) => status === 401 }));
      const wrong = vi.fn(() => Promise.reject(new UnauthorizedException()));
      const app = await startGraphql(
        {},
        { right: [Query(), failures, ok], wrong: [Query(), failures, wrong] },
      );
      expect((await app.ask("{ a: right b: right c: right }")).errors).toBeUndefined();
      await app.ask("{ a: wrong b: wrong c: wrong d: wrong }");
      expect(wrong).toHaveBeenCalledTimes(2);
    });

    /** Three books, each with a `cover` and a `blurb`, for a caller whom the root's guard signs in. */
    function startBooks(options, fieldResolverEnhancers, ...resolvers) {
      const typeDefs = "type Query { books: [Book] } type Book { cover: String, blurb: String }";
      const books = [Query(), UseGuards(authenticate), () => [{}, {}, {}]];
      const root = decorated("Root", [Resolver()], { books });
      return startSchema(options, { typeDefs, fieldResolverEnhancers }, [root, ...resolvers]);
    }
    const bookResolver = (methods, ...decorators) =>
      decorated("Books", [Resolver("Book"), ...decorators], methods);
    const valuesOf = ({ data }, field) => data.books.map((book) => book[field]);

    describe.each([[[]], [["guards"]], [["guards", "interceptors"]]])(
      "with field enhancers %j",
      (enhancers) => {
        it("charges a field's rules once for each call, and the global rules once", async () => {
          const cover = [ResolveField(), RateLimit(hourly(2, { key: user() })), ok];
          const app = await startBooks(hourly(9), enhancers, bookResolver({ cover }));
          const first = await app.ask("{ books { cover } }", as("ada")[0]);
          expect(valuesOf(first, "cover")).toEqual(["ok", "ok", null]);
          expect(first.errors[0].extensions.code).toBe("TOO_MANY_REQUESTS");
          const second = await app.ask("{ books { cover } }", as("bob")[0]);
          expect(valuesOf(second, "cover")).toEqual(["ok", "ok", null]);
          expect([first, second].map(remaining)).toEqual([8, 7]);
        });

        it("frees a field's slot and refunds its charge when it returns", async () => {
          const rules = [
            { name: "slots", algorithm: "concurrency", limit: 3 },
            hourly(3, { name: "failures", countIf: (status) => status !== 200 }),
          ];
          const cover = [RateLimit({ rules }), ResolveField(), ok];
          const app = await startBooks({}, enhancers, bookResolver({ cover }));
          for (const headers of as("ada", 2))
            expect(valuesOf(await app.ask("{ books { cover } }", headers), "cover")).toEqual([
              "ok",
              "ok",
              "ok",
            ]);
        });
      },
    );

    it("applies a class's rules to its fields, and turns on none of the app's guards there", async () => {
      const refuses = UseGuards({ canActivate: () => false });
      const methods = { cover: [ResolveField(), refuses, ok], blurb: [ResolveField(), RateLimit(false), ok] };
      const app = await startBooks({}, undefined, bookResolver(methods, RateLimit(hourly(1))));
      const answer = await app.ask("{ books { cover blurb } }", as("ada")[0]);
      expect(valuesOf(answer, "cover")).toEqual(["ok", null, null]);
      expect(valuesOf(answer, "blurb")).toEqual(["ok", "ok", "ok"]);
    });

    it("keeps apart the counts of two apps that share a resolver", async () => {
      const shared = bookResolver({ cover: [ResolveField(), RateLimit(hourly(2)), ok] });
      const apps = [await startBooks({}, undefined, shared), await startBooks({}, undefined, shared)];
      for (const app of apps)
        expect(valuesOf(await app.ask("{ books { cover } }", as("ada")[0]), "cover")).toEqual([
          "ok",
          "ok",
          null,
        ]);
    });

    it("limits a field of a schema that is written in code, before its own middleware", async () => {
      const Book = decorated("Book", [ObjectType()]);
      const own = vi.fn((_, next) => next());
      const resolver = decorated("Books", [Resolver(() => Book)], {
        books: [Query(() => [Book]), () => [{}, {}]],
        cover: [RateLimit(hourly(1)), ResolveField(() => String, { nullable: true, middleware: [own] }), ok],
      });
      onTestFinished(() => TypeMetadataStorage.clear());
      const app = await startSchema({}, { autoSchemaFile: true }, [resolver]);
      expect(valuesOf(await app.ask("{ books { cover } }"), "cover")).toEqual(["ok", null]);
      expect(own).toHaveBeenCalledTimes(1);
    });

    it("lets nothing past a field's decorator whose module is missing", async () => {
      const cover = [ResolveField(), RateLimit(hourly(9)), ok];
      const app = await startBooks(undefined, undefined, bookResolver({ cover }));
      const answer = await app.ask("{ books { cover } }", as("ada")[0]);
      expect(valuesOf(answer, "cover")).toEqual([null, null, null]);
      expect(answer.errors[0].message).toMatch(/needs its module/);
    });

    it("does not take the naming of a value's type for a field", async () => {
      const typeDefs = "type Query { items: [Item] } union Item = Book type Book { cover: String }";
      const resolver = decorated("Items", [Resolver("Item"), RateLimit(hourly(1))], {
        items: [Query(), () => [{}, {}]],
        __resolveType: [ResolveField(), () => "Book"],
      });
      const app = await startSchema({}, { typeDefs }, [resolver]);
      const { data } = await app.ask("{ items { __typename } }");
      expect(data.items).toEqual(times(2, () => ({ __typename: "Book" })));
    });

    describe("with a federated reference", () => {
      /** `books` calls the reference's resolver as a subgraph's `_entities` does. */
      function startSubgraph(fieldResolverEnhancers, ...decorators) {
        const typeDefs = "type Query { books: [Book] } type Book { cover: String }";
        function transformResolvers(found) {
          const { __resolveReference } = [found].flat().find(({ Book }) => Book).Book;
          return {
            Query: { books: (_, __, ...rest) => times(3, (id) => __resolveReference({ id }, ...rest)) },
          };
        }
        const find = [ResolveReference(), ...decorators, () => ({ cover: "ok" })];
        const schema = { typeDefs, fieldResolverEnhancers, transformResolvers };
        return startSchema(hourly(9), schema, [bookResolver({ find }, RateLimit(hourly(2)))]);
      }

      it("charges its rules once for each call, and the global rules once", async () => {
        const app = await startSubgraph(["guards", "interceptors"]);
        const answer = await app.ask("{ books { cover } }");
        expect(answer.data.books).toEqual([{ cover: "ok" }, { cover: "ok" }, null]);
        expect(remaining(answer)).toBe(8);
      });

      it("fails at start-up where its rules would do nothing", async () => {
        await expect(startSubgraph([])).rejects.toThrow(/Books.find: @RateLimit .* fieldResolverEnhancers/);
        await startSubgraph([], RateLimit(false));
      });
    });

    it("charges each operation on a WebSocket", async () => {
      const app = await startGraphql(hourly(2), { me: [Query(), ok] });
      const client = createClient({
        url: `ws://127.0.0.1:${app.port}/graphql`,
        webSocketImpl: WebSocket,
        lazy: false,
      });
      onTestFinished(() => client.dispose());
      const answers = [];
      for (const _ of times(3))
        answers.push((await client.iterate({ query: "{ me }" }).next()).value.data.me);
      expect(answers).toEqual(["ok", "ok", null]);
    });
  });

  /** Each opens a connection, and gives a function that sends an event and resolves to the answer's data. */
  const CLIENTS = {
    async ws(url, headers) {
      const socket = new WebSocket(url, { headers });
      onTestFinished(() => socket.terminate());
      await once(socket, "open");
      return (event) => {
        socket.send(JSON.stringify({ event, data: "" }));
        return once(socket, "message").then(([text]) => JSON.parse(text).data);
      };
    },
    async "socket.io"(url, extraHeaders) {
      const socket = io(url, {
        transports: ["websocket"],
        forceNew: true,
        reconnection: false,
        extraHeaders,
      });
      onTestFinished(() => void socket.close());
      return (event) =>
        new Promise((resolve) =>
          socket
            .offAny()
            .onAny((_, data) => resolve(data))
            .emit(event, ""),
        );
    },
  };

  describe.each([
    ["ws", WsAdapter],
    ["socket.io", IoAdapter],
  ])("a gateway on %s", (name, Adapter) => {
    const pong = () => ({ event: "pong", data: "ok" });
    const gatewayOf = (methods) => decorated("Chat", [WebSocketGateway()], methods);
    async function startGateway(options, methods, gateway = gatewayOf(methods)) {
      const app = await start(options, {
        providers: [gateway],
        prepare: (app) => app.useWebSocketAdapter(new Adapter(app)),
      });
      return { ...app, dial: (headers) => CLIENTS[name](app.url, headers) };
    }

    it("charges each message to the address of its handshake, and tells the client of a refusal", async () => {
      const handleConnection = vi.fn();
      const methods = { ping: [SubscribeMessage("ping"), pong], handleConnection: [handleConnection] };
      const app = await startGateway(hourly(2, { trustProxy: 1 }), methods);
      const send = await app.dial(forwarded("192.0.2.1"));
      expect([await send("ping"), await send("ping"), await send("ping")]).toMatchObject([
        "ok",
        "ok",
        { code: "TOO_MANY_REQUESTS", retryAfter: expect.any(Number) },
      ]);
      expect(await (await app.dial(forwarded("192.0.2.2")))("ping")).toBe("ok");
      expect(handleConnection).toHaveBeenCalledTimes(2);
    });

    it("keeps apart the counts of two apps that share it", async () => {
      const shared = gatewayOf({ ping: [SubscribeMessage("ping"), pong] });
      const apps = [await startGateway(hourly(1), {}, shared), await startGateway(hourly(1), {}, shared)];
      for (const app of apps) {
        const send = await app.dial();
        expect([await send("ping"), await send("ping")]).toMatchObject(["ok", { code: "TOO_MANY_REQUESTS" }]);
      }
    });

    it("takes a place in flight while the handler runs, and none for what a guard turns away", async () => {
      const { opened, open } = gate();
      const work = vi.fn(() => opened.then(pong));
      const methods = {
        denied: [SubscribeMessage("denied"), UseGuards({ canActivate: () => false }), pong],
        work: [SubscribeMessage("work"), UseGuards({ canActivate: () => true }), work],
      };
      const app = await startGateway({ overload: { maxInFlight: 1, maxWait: 1 } }, methods);
      const [first, second] = [await app.dial(), await app.dial()];
      await first("denied");
      const held = first("work");
      await until(() => work.mock.calls.length > 0);
      expect(await second("work")).toMatchObject({ code: "SERVICE_UNAVAILABLE" });
      open();
      expect([await held, await second("work")]).toEqual(["ok", "ok"]);
    });

    it("holds a user's slot while the handler runs, and takes none for what a guard turns away", async () => {
      const { opened, open } = gate();
      const signIn = {
        canActivate: (context) => Boolean(Object.assign(context.getArgs()[0], { user: { id: "ada" } })),
      };
      const app = await startGateway(
        {
          rules: [ip(), user()].map((key, index) => ({
            name: `${index}`,
            algorithm: "concurrency",
            limit: 1,
            key,
          })),
        },
        {
          work: [SubscribeMessage("work"), UseGuards(signIn), () => opened.then(pong)],
          denied: [SubscribeMessage("denied"), UseGuards({ canActivate: () => false }), pong],
        },
      );
      const send = await app.dial();
      expect(await send("denied")).toMatchObject({ message: "Forbidden resource" });
      const answer = send("work");
      await until(async () => (await app.used({ 1: "ada" })) === 1);
      open();
      expect(await answer).toBe("ok");
      await until(async () => (await app.used({ 0: "127.0.0.1", 1: "ada" })) === 0);
    });
  });
});
