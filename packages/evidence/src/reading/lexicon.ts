// What the rules know about English and Chinese words. Of other languages they know a few negations and directions.
import { LRUCache } from "lru-cache";
import { stemmer } from "stemmer";

const list = (words: string): string[] => words.trim().split(/\s+/);

/** One line is one meaning, and its first word stands for the rest. */
const synonyms =
  `increase rise rose risen grow grew grown growth climb jump boost raise stieg gestiegen 增长 增加 上升 上涨 提高 提升
  decrease fall fell fallen drop decline reduce reduction shrink shrank cut lowered gesunken 下降 减少 降低 下跌 下滑
  not no never none neither nor without cannot nicht kein keine pas jamais nunca nao не нет 不 没 没有 未 无 非 并非 并未 不是 不会 不能 尚未
  buy bought purchase acquire
  sell sold
  begin began begun start
  take took taken
  hold held
  pay paid
  make made
  build built
  lead led
  win won
  lose lost
  child children
  weight weigh
  method approach technique
  company firm 公司 企业`
    .split("\n")
    .map(list);

const stem = (word: string): string => (/^[a-z]+$/.test(word) ? stemmer(word) : word);
const canonical = new Map(synonyms.flatMap((line) => line.map((word) => [stem(word), stem(line[0] ?? word)])));
const terms = new LRUCache<string, string>({ max: 50_000 });

/** The form under which a folded word is compared: its stem, or that of its commonest synonym. */
export function termOf(word: string): string {
  let term = terms.get(word);
  if (term === undefined) {
    // A copy, because a slice would keep the whole source that it came from in memory.
    const copy = [...word].join("");
    const stemmed = stem(copy.normalize("NFKC"));
    term = /n't$/.test(copy) ? "not" : (canonical.get(stemmed) ?? stemmed);
    terms.set(copy, term);
  }
  return term;
}

const termSet = (words: string): Set<string> => new Set(list(words).map(termOf));

export const [increase, decrease, negation] = [termOf("increase"), termOf("decrease"), "not"];
export const directions = termSet("increase decrease improve worsen");

const oppositePairs = list(`increase:decrease improve:worsen improve:decrease faster:slower higher:lower more:less
  more:fewer larger:smaller longer:shorter better:worse`).map((pair) => pair.split(":").map(termOf));

export function areOpposite(a: string, b: string): boolean {
  return oppositePairs.some((pair) => a !== b && pair.includes(a) && pair.includes(b));
}

/** Grammar that two wordings of one statement may differ in. Words such as "before", "or" and "will" are not here. */
export const functionWords = new Set(
  list(`a an the this that these those it its they them their is are was were be been being am has have had having do
    does did s of in on at by for with from to as than and but while also there which who however additionally
    furthermore moreover meanwhile respectively
    的 了 是 在 和 与 而 但 并 也 都 还 为 于 已 已经 其 该 有 个 名 位 达 达到 共 使`),
);

/** Words that say that something is not so. */
export const denials = termSet(`not false untrue incorrect wrong wrongly falsely mistaken erroneously myth
  misconception hoax fake fiction rumor rumour rumored rumoured deny denial refute reject dismiss dispute debunk
  disprove retract withdrawn unfounded baseless nobody nothing mistake misunderstanding misinformation fallacy avoid
  否认 谣言 谣传 不实 错误 误区 辟谣`);

/** Words that make what a heading or lead-in governs less than a present fact. */
export const suppositions = termSet(`if unless suppose imagine hypothetical assume assumption allege allegedly
  allegation reportedly unconfirmed unverified propose proposal planned roadmap forecast projected projection expect
  goal wish draft todo obsolete deprecated exclude exclusion except 如果 假设 预计 据传 拟`);
// "Plans" heads a price list, and has the same stem as "planned".
suppositions.delete(termOf("plan"));

/** Words that make a sentence less than its writer's own plain assertion. */
export const hedges = termSet(`may might could would should whether until provided only possibly perhaps probably
  likely unlikely supposedly apparently unclear doubt plan hope aim predict intend say said claim according believe
  think thought accuse suspect speculate suggest argue insist fail refuse 可能 或许 也许 计划 有望 希望 声称 据说 称`);

/** Words that a sentence can lose without coming to be about something else. */
export const genericWords = termSet("method new model system company last week month year now 方法 新 模型 公司");

/** Words with which an answer talks about itself or its source. */
export const framingWords = termSet(`here below following follow summary summarize overview introduction background
  conclusion key main important brief short concise quick point finding found fact figure number detail highlight
  takeaway result answer question note information data source passage article document text report paper study
  history profile status update analysis context general basic additional statistics performance feature reference
  provided given based according say state show list step section i we what about sure certainly you your some
  总结 摘要 要点 结论 如下 以下 主要 发现`);

/** Chinese words above, which are cut out whole before the rest of a run is segmented. */
export const hanWords = [...canonical.keys(), ...denials, ...suppositions, ...hedges].filter((word) =>
  /^\p{sc=Han}{2,}$/u.test(word),
);
