import { expect, test } from "vitest";
import { textFields, withText } from "./fields.ts";

test("a claim is offered first wherever it lies, and editing it keeps the rest of the body", () => {
  const body = { namespace: ["a"], key: "k", value: { notes: [{ text: "a rose of 42%", n: 1 }, "other"] } };
  const fields = textFields(body, "a rose of 42%");
  expect(fields.map(({ path }) => path.join("."))).toEqual(["value.notes.0.text", "key"]);
  expect(withText(body, fields[0]?.path ?? [], "4.2%")).toEqual({
    ...body,
    value: { notes: [{ text: "4.2%", n: 1 }, "other"] },
  });
  expect(textFields("plain", "")).toEqual([{ path: [], text: "plain" }]);
  expect(withText("plain", [], "new")).toBe("new");
});
