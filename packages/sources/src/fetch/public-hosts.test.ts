// The transport is replaced here, so these addresses are only ever compared and no socket can open.
import { beforeEach, expect, test, vi } from "vitest";
import { createSourceReader } from "../index.ts";
import { request } from "./request.ts";

vi.mock("./request.ts", () => ({ request: vi.fn() }));

const page = { status: 200, headers: {}, bytes: Buffer.from("Up 4.2%.") };
const redirect = (location) => ({ status: 302, headers: { location }, bytes: Buffer.alloc(0) });
const read = (uri, resolve, credentials = {}) =>
  createSourceReader({ hosts: ["public"], folders: [], baseFolder: "/", credentials }, { resolve }).read(uri);
const sent = () => vi.mocked(request).mock.calls.map(([target]) => target);

beforeEach(() => {
  vi.mocked(request).mockReset().mockResolvedValue(page);
});

test("a public host is read at the address that was checked", async () => {
  expect(await read("https://a.test/", async () => ["11.0.0.1"])).toMatchObject({ text: "Up 4.2%." });
  expect(sent().map((target) => target.addresses)).toEqual([["11.0.0.1"]]);
});

test("one private address among public ones refuses the host", async () => {
  const result = await read("https://a.test/", async () => ["11.0.0.1", "127.0.0.1"]);
  expect(result).toMatchObject({ code: "address_not_permitted" });
  expect(sent()).toEqual([]);
});

test("a name that turns private between two hops is refused", async () => {
  const answers = [["11.0.0.1"], ["127.0.0.1"]];
  vi.mocked(request).mockResolvedValueOnce(redirect("/next"));
  expect(await read("https://a.test/", async () => answers.shift())).toMatchObject({ code: "address_not_permitted" });
  expect(sent()).toHaveLength(1);
});

test("credentials wait for HTTPS and do not follow a downgrade", async () => {
  vi.mocked(request)
    .mockResolvedValueOnce(redirect("https://a.test/"))
    .mockResolvedValueOnce(redirect("http://a.test/plain"));
  await read("http://a.test/", async () => ["11.0.0.1"], { "a.test": { "x-key": "secret" } });
  expect(sent().map((target) => target.headers)).toEqual([{}, { "x-key": "secret" }, {}]);
});
