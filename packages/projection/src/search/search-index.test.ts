import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "../database.ts";
import { bestOf } from "./best.ts";
import { wordingOf } from "./near-copies.ts";
import { SearchIndex } from "./search-index.ts";

const topics = [{ topic: "notes" }];

function add(index, seq, body, place = {}) {
  const entry = { seq, kind: "entry", topic: "notes", writer: "ada", task: null, key: null, body, ...place };
  index.onRecord({ type: "entry", entry: { ...entry, provenance: { sources: [] } } });
}

const find = (index, query, filter = {}) =>
  bestOf(index.score(query, index.scope({ topics, ...filter })), 20).map(([seq]) => seq);

const languages = [
  ["Acme hired 1,200 engineers", "Who is hiring an engineer?", "1200"],
  ["Ein CAFÉ in der Straße", "strasse", "cafe"],
  ["Łódź và Đà Nẵng", "lodz", "da nang"],
  ["重排序使准确率提高了４.２％，猫也同意", "什么提高了准确率？", "4.2", "猫在哪里"],
  ["東京タワーは高いです", "タワーはどこ", "ﾀﾜｰ"],
  ["서울에서 회의가 열렸다", "서울 회의"],
  ["แมวชอบกินปลาทู", "แมวกินอะไร"],
  ["บ้านนี้มีน้ำ", "น้ำ"],
  ["ບ້ານນີ້ມີນ້ຳ", "ນ້ຳ"],
  ["ຂ້ອຍມີໝາໃຫຍ່", "ໝາ", "ຫມາ"],
  ["تَحَسَّنَتِ الدِّقَّةُ", "دقة", "تحسنت"],
  ["Офис переехал в Москву", "Москва"],
  ["भारत की राजधानी दिल्ली है", "दिल्ली"],
  ["ΟΔΟΣ 😀", "οδός", "😀"],
  ["v1.2.3 cost $8.5M, takes 50 ms", "1.2.3", "8.5 million", "50ms"],
  ["To be or not to be", "not to be"],
  [{ revenue: 77, nested: { text: "deep" } }, "revenue", 'deep" AND (NEAR* -x:^'],
];

test.each(languages.flatMap(([, ...queries], at) => queries.map((query) => [query, at + 1])))(
  "%s finds its entry and no other",
  (query, seq) => {
    const index = new SearchIndex(Database.temporary(true));
    for (const [at, [body]] of languages.entries()) add(index, at + 1, body);
    expect(find(index, query)).toEqual([seq]);
  },
);

test.each([
  ["The price is $1,200.", "price is  $1200", true],
  ["Acme Inc. is really large!", { text: "acme is large" }, true],
  ["Acme has 1,200 employees", "Acme has 3,400 employees", false],
  ["It is safe", "It is not safe", false],
  ["它是安全的", "它不是安全的", false],
  ["Growth was 4.2%", "Growth was -4.2%", false],
  ["Growth was 4.2%", "Growth was 42%", false],
  ["It costs $5", "It costs €5", false],
  ["Acme bought Beta", "Beta bought Acme", false],
  ["Take vitamin A daily", "Take vitamin daily", false],
  [{ price: 5 }, { cost: 5 }, false],
  ["A well-known “fact”:\r\nit's so.", "Well known fact, it’s so", true],
  ["它是安全的。", "它是安全的！", true],
  ["Profit was $5", "Profit was -$5", false],
  ["Profit was 5", "Profit was (5)", false],
  ["The dose is .5 mg", "The dose is 5 mg", false],
  ["The gap is 5'", 'The gap is 5"', false],
  ["x = 6 * y", "x = 6 / y", false],
  ["x != y", "x = y", false],
  ["Order: A, B", "Order: B, A", false],
  ["It can fly", "It can't fly", false],
  ["It flies", "It flies?", false],
])("%j and %j are near copies: %s", (one, other, isCopy) => {
  expect(wordingOf({ key: null, body: one }) === wordingOf({ key: null, body: other })).toBe(isCopy);
});

test("entries outside a scope affect no score, and a task includes its subtasks", () => {
  const index = new SearchIndex(Database.temporary(true));
  for (const [at, task] of ["t", "t/~1", "t2", null].entries()) add(index, at + 1, "apple pie", { task });
  const score = () => index.score("apple", index.scope({ topics }))[1];
  const before = score();
  add(index, 5, "apple apple", { topic: "private" });
  add(index, 6, "apple", { topic: "private", writer: "bob" });
  expect(score()).toBe(before);
  expect(find(index, "apple", { task: "t" })).toEqual([2, 1]);
  expect(find(index, "apple", { task: null })).toEqual([4]);
  expect(find(index, "apple", { among: [1, 3, 5], before: 3 })).toEqual([1]);
  expect(find(index, "apple", { topics: [{ topic: "private", writer: "bob" }] })).toEqual([6]);
});

test("a scope that is remembered equals one made afresh, through new entries, segments and erasures", () => {
  const index = new SearchIndex(Database.temporary(true));
  const filters = [topics, [{ topic: "other" }, { topic: "notes", writer: "bob" }, ...topics], [{ topic: "other" }]];
  for (const [at, seq] of [1, 2, 9000, 9001, 9002, 20_000, 20_001, 30_000].entries()) {
    add(index, seq, "word ".repeat(at + 1), { topic: at % 3 ? "notes" : "other", writer: at % 2 ? "ada" : "bob" });
    if (at === 5) index.onRecord({ type: "standing", ruling: { erase: true, targets: [{ seq: 2 }] } });
    for (const topics of filters) {
      const { members, ...totals } = index.scope({ topics });
      const { members: expected, ...expectedTotals } = index.scope({ topics, before: Infinity });
      expect([Buffer.compare(members, expected), totals]).toEqual([0, expectedTotals]);
    }
  }
});

test("full and open segments survive a restart, and an erasure leaves no row of its entries", () => {
  const folder = mkdtempSync(join(tmpdir(), "search-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const db = Database.open(folder);
  const first = new SearchIndex(db);
  const seqs = [1, 8191, 8192, 9000, 20_000, 20_001];
  first.vectors.useModel({ name: "m", probe: [1, 0] });
  for (const seq of seqs) {
    add(first, seq, `shared only${seq}`);
    first.vectors.add(seq, [1, seq]);
    db.commit();
  }
  Object.assign(db, { isNew: false });
  const index = new SearchIndex(db);
  expect(find(index, "shared")).toEqual(seqs.toReversed());
  const blocks = db.prepare("SELECT count(*) FROM search_blocks");
  const blocksBefore = blocks();
  index.onRecord({ type: "standing", ruling: { erase: true, targets: [{ seq: 8191 }, { seq: 20_000 }] } });
  db.commit();
  expect(blocks()).toBe(blocksBefore - 1);
  for (const reopened of [index, new SearchIndex(db)]) {
    expect(find(reopened, "shared only8191 only20000")).toEqual([20_001, 9000, 8192, 1]);
    expect([...reopened.vectors.cosines([1, 1], seqs).keys()]).toEqual([1, 8192, 9000, 20_001]);
  }
  index.vectors.useModel({ name: "m", probe: [0, 1] });
  expect(index.vectors.cosines([1, 1], seqs).size).toBe(0);
});
