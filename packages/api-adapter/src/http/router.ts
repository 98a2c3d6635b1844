import {
  ENDPOINTS,
  HTTP_STATUS,
  ProtocolError,
  ROUTES,
  type Route,
  type RouteBody,
  type RouteName,
  type RouteQuery,
  type RouteResponse,
  type StreamCursor,
} from "@ccgram/protocol";
import type { Logger } from "@ccgram/session-core/ports";
import { Hono, type Context } from "hono";
import * as z from "zod";
import type { ServeOptions } from "../options.js";
import { unauthorized, type Caller, type Gate } from "./gate.js";
import { parseInput, readJson, StatusError } from "./input.js";
import { createRateLimit } from "./rate-limit.js";

export interface Call<Name extends RouteName> {
  c: Context;
  /** The path's `:id`. */
  id: string;
  query: RouteQuery<Name>;
  body: RouteBody<Name>;
  caller: (typeof ROUTES)[Name] extends { open: true } ? null : Caller;
}

type Answer<Name extends RouteName> =
  RouteResponse<Name> extends undefined ? Response | void : RouteResponse<Name>;

export type Handlers<Names extends RouteName = RouteName> = {
  [Name in Names]: (call: Call<Name>) => Answer<Name> | Promise<Answer<Name>>;
};

type Step = (c: Context) => Promise<Response | undefined>;

export interface Router {
  /** Everything under `/v1`. */
  app: Hono;
  /** Checks Host and Origin before `step`, and answers what it throws with an error body. */
  guarded(step: Step): (c: Context, next: () => Promise<void>) => Promise<Response | void>;
  notFound: Step;
}

interface RouterParts {
  handlers: Handlers;
  gate: Gate;
  logger: Logger;
  position(this: void): StreamCursor;
  ownerRoutes: ServeOptions["ownerRoutes"];
}

const noRoute = (): ProtocolError => new ProtocolError("not_found", "There is no such route.");

/** What a client is told of a failure. A fault of ours is logged, and its text stays here. */
export function refusalOf(error: unknown, logger: Logger): ProtocolError {
  if (error instanceof ProtocolError) return error;
  logger.error({ err: error }, "An API request failed");
  return new ProtocolError("backend_unavailable", "The server could not do that. Its log has the reason.");
}

export function createRouter({ handlers, gate, logger, position, ownerRoutes = {} }: RouterParts): Router {
  const limitWrites = createRateLimit(120, "actions, new sessions and uploads");
  const limitPairing = createRateLimit(5, "pairing attempts");

  function json(c: Context, value: unknown, status: number): Response {
    const { epoch, seq } = position();
    return c.body(JSON.stringify(value ?? null), status as 200, {
      "Content-Type": "application/json; charset=utf-8",
      "Cache-Control": "no-store",
      "X-Content-Type-Options": "nosniff",
      "X-CCGram-Epoch": epoch,
      "X-CCGram-Seq": String(seq),
    });
  }

  const guarded: Router["guarded"] = (step) => async (c, next) => {
    try {
      gate.checkHostAndOrigin(c);
      const response = await step(c);
      if (response) return response;
    } catch (error) {
      const refusal = refusalOf(error, logger);
      return json(
        c,
        { error: refusal },
        refusal instanceof StatusError ? refusal.status : HTTP_STATUS[refusal.code],
      );
    }
    await next();
  };

  async function serve(name: RouteName, c: Context): Promise<Response> {
    const route: Route = ROUTES[name];
    const ticket = route.status === 101 ? c.req.query("ticket") : undefined;
    const caller = route.open ? null : gate.authenticate(c, ticket);
    if (name === "pair") limitPairing("everyone");
    if (caller && route.limited) limitWrites(caller.id);
    const query = route.query && parseInput(route.query, c.req.query(), "query");
    let body: unknown;
    if (route.body && route.body !== "bytes") {
      body = parseInput(route.body, await readJson(c.req.raw), "body");
      // A body can take long to arrive.
      if (caller?.isActive() === false) throw unauthorized();
    }
    const handle = handlers[name] as (call: object) => unknown;
    const answer = await handle({ c, id: c.req.param("id"), query, body, caller });
    if (route.status === 101 || route.response === "bytes") return answer as Response;
    return route.status === 204 ? c.body(null, 204) : json(c, answer, route.status);
  }

  const refuse =
    (error: () => ProtocolError): Step =>
    async (c) => {
      gate.authenticate(c);
      throw error();
    };

  async function serveOwner(c: Context): Promise<Response | undefined> {
    const name = c.req.param("name")!;
    if (!gate.isOwner(c) || !Object.hasOwn(ownerRoutes, name)) return undefined;
    const body = parseInput(z.looseObject({}), await readJson(c.req.raw), "body");
    return json(c, await ownerRoutes[name]!(body), 200);
  }

  const app = new Hono();
  const notFound = refuse(noRoute);
  const wrongMethod = refuse(
    () => new StatusError(405, "invalid_request", "This route takes another method."),
  );
  for (const [name, [method, path]] of Object.entries(ENDPOINTS)) {
    app.on(
      method,
      path,
      guarded((c) => serve(name as RouteName, c)),
    );
  }
  for (const [, path] of Object.values(ENDPOINTS)) app.all(path, guarded(wrongMethod));
  app.post("/v1/owner/:name", guarded(serveOwner));
  app.all("/v1/*", guarded(notFound));
  return { app, guarded, notFound };
}
