import { expect, test } from "vitest";
import { blocksOf, commandsOf, missingLine } from "./markdown.mjs";

test("a transcript is read as commands and their output", () => {
  const [file, transcript] = blocksOf("```js file=a.mjs\nx\n```\ntext\n```console\n$ one\n$ two\n#1 done\n```\n");
  expect(file).toEqual({ language: "js", file: "a.mjs", text: "x\n" });
  expect(commandsOf(transcript.text)).toEqual([
    { command: "one", shown: [] },
    { command: "two", shown: ["#1 done"] },
  ]);
});

test.each([
  [["#1  says 18% (a)", "at …"], undefined],
  [["#1 says 81% (a)"], "#1 says 81% (a)"],
  [["#1 says"], "#1 says"],
  [["at …", "#1 says…"], "#1 says…"],
])("%j lacks %s", (shown, missing) => {
  expect(missingLine(shown, "#27 says 18% (a)\nother\nat port 4222\n")).toBe(missing);
});
