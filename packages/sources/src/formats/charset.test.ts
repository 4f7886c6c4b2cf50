import { describe, expect, test } from "vitest";
import { linesOf } from "../../../../test/support/parsing.ts";

describe("charsets", () => {
  const chinese = "该模型在测试中的准确率提高了4.2%，这是一个重要的结果。";
  const gbk = encodeGbk(chinese);
  const utf16 = Buffer.from(`\ufeff${chinese}`, "utf16le");

  test.each([
    ["a UTF-8 BOM over a wrong header", `\ufeff${chinese}`, "text/plain; charset=gbk"],
    ["UTF-16LE", utf16, undefined],
    ["UTF-16BE", Buffer.from(utf16).swap16(), undefined],
    ["GBK in the header", gbk, 'text/plain; Charset="GB2312"'],
    ["GBK in a meta tag", Buffer.concat([Buffer.from("<meta charset=gbk>"), gbk]), "text/html"],
    ["GBK in http-equiv", Buffer.concat([Buffer.from('<meta content="text/html; charset=gbk">'), gbk]), "text/html"],
    ["undeclared GBK", gbk, undefined],
    ["undeclared UTF-8", chinese, "text/plain"],
    ["an unknown label", chinese, "text/plain; charset=nonsense"],
  ])("%s", async (_name, body, contentType) => expect(await linesOf("a", body, { contentType })).toEqual([chinese]));

  test.each(["准确率提高了4.2%", "营收1.25万元"])("the short undeclared GBK text %s", async (text) => {
    expect(await linesOf("a.txt", encodeGbk(text))).toEqual([text]);
  });

  test.each([undefined, "text/plain; charset=iso-8859-1"])("Windows-1252 declared as %s", async (contentType) => {
    const bytes = Buffer.from("The caf\xe9 said \x93sales rose\x94 to \x805 in the year.", "latin1");
    expect(await linesOf("a", bytes, { contentType })).toEqual(["The café said “sales rose” to €5 in the year."]);
  });

  test("a short undeclared Shift_JIS file", async () => {
    const bytes = Buffer.from("926e88e62c90940a938c8b9e2c31320a91e58de32c37", "hex");
    expect(await linesOf("a.csv", bytes)).toEqual(["| 地域 | 数 |", "|-|-|", "| 東京 | 12 |", "| 大阪 | 7 |"]);
  });

  function encodeGbk(text) {
    const decoder = new TextDecoder("gbk");
    const codes = new Map();
    for (let high = 0xa1; high <= 0xf7; high++) {
      for (let low = 0xa1; low <= 0xfe; low++) codes.set(decoder.decode(Uint8Array.of(high, low)), [high, low]);
    }
    return Buffer.from([...text].flatMap((character) => codes.get(character) ?? character.charCodeAt(0)));
  }
});
