import { createServer } from "node:http";
import cors from "cors";
import * as forExpress from "spillway/express";
import { collecting, listRoutes } from "./shared.js";

export function buildExpress(express, { trustProxy = false, use, routes, store, onError }) {
  const { limiters, limit } = collecting(forExpress, store);
  const app = express().set("trust proxy", trustProxy).set("etag", false).set("env", "test");
  for (const step of use) {
    if (step === "cors") app.use(cors());
    else if (step === "etag") app.set("etag", "weak");
    else if (step.files) app.use(express.static(step.files));
    else if (step.signIn) {
      app.use((req, _res, next) => {
        req.user = step.signIn(req);
        next();
      });
    } else app.use(limit(step));
  }
  for (const { method, path, own, handler } of listRoutes(routes)) {
    app[method](path, own ? limit(own) : [], (request, res, next) => {
      handler({ request, rateLimit: request.rateLimit, raw: res })
        .then(({ status, headers, body }) => res.status(status).set(headers).send(body))
        .catch(next);
    });
  }
  app.use((error, _req, _res, next) => {
    onError(error);
    next(error);
  });
  return { server: createServer(app), limiters };
}
