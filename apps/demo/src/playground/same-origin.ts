import { isIP } from "node:net";
import { hostname } from "node:os";
import type { RequestHandler } from "express";

/** Keeps other sites away from the controls, including one that points its own name at this machine. */
export function sameOriginOnly(listenHost: string): RequestHandler {
  const ownNames = ["localhost", listenHost.toLowerCase(), hostname().toLowerCase()];

  return (req, res, next) => {
    const { host, origin } = req.headers;
    const name = (req.hostname ?? "").toLowerCase().replace(/^\[|\]$/g, "");
    if (!isIP(name) && !ownNames.includes(name)) {
      res
        .status(403)
        .json({ message: "Open the playground at localhost, an IP address or the name in HOST." });
    } else if (origin !== undefined && origin !== `http://${host}`) {
      res.status(403).json({ message: "The playground takes requests from its own page only." });
    } else if (req.method === "POST" && !req.is("application/json")) {
      // A browser sends JSON to another site only after a preflight, which is never granted.
      res.status(415).json({ message: "Send the settings as application/json." });
    } else {
      next();
    }
  };
}
