import request from "supertest";

/** Each ends a sample's app with a route that answers everything, and gives a client for it. */
export const clientOf = {
  express(app, status = () => 200) {
    app.use((req, res) => res.sendStatus(status(req)));
    return request(app);
  },
  koa(app) {
    app.use((ctx) => {
      ctx.status = 200;
    });
    return request(app.callback());
  },
  async fastify(app) {
    app.get("/", async () => "ok");
    await app.ready();
    return request(app.routing);
  },
};

/** Sends requests in turn until one fails. It gives how many passed, and the one that did not. */
export async function untilRefused(send) {
  for (let passed = 0; passed <= 500; passed++) {
    const response = await send();
    if (!response.ok) return { passed, refusal: response };
  }
  throw new Error("No request was refused.");
}
