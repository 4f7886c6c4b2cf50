import { once } from "node:events";
import { createServer } from "node:http";
import { sha256 } from "@swarmboard/core";

/** A web site on loopback that honours `If-None-Match`. A page is its text, or the status with which it fails. */
export async function startSite() {
  const pages = new Map<string, string | number>();
  const requests: { path: string; status: number }[] = [];
  const server = createServer(({ url: path = "", headers }, response) => {
    const page = pages.get(path) ?? 404;
    const etag = `"${sha256(String(page))}"`;
    const status = typeof page === "number" ? page : headers["if-none-match"] === etag ? 304 : 200;
    requests.push({ path, status });
    response.writeHead(status, { "content-type": "text/plain", etag }).end(status === 200 ? page : undefined);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  return {
    host,
    /** Returns the page's address. */
    publish(path: string, page: string | number): string {
      pages.set(path, page);
      return `http://${host}${path}`;
    },
    /** Of the requests for a page so far. */
    statuses: (path: string) => requests.filter((request) => request.path === path).map(({ status }) => status),
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}
