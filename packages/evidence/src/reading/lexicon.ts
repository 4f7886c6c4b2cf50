// What the rules know about English and Chinese words. Of other languages they know a few negations and directions.
import { stemmer } from "stemmer";

const list = (words: string): string[] => words.trim().split(/\s+/);

const irregular = new Map(
  list(`rose:rise risen:rise fell:fall fallen:fall grew:grow grown:grow shrank:shrink shrunk:shrink won:win lost:lose
    sold:sell bought:buy made:make took:take taken:take gave:give given:give began:begin begun:begin built:build
    led:lead ran:run paid:pay spent:spend held:hold met:meet left:leave went:go gone:go came:come became:become
    wrote:write written:write drove:drive driven:drive sent:send kept:keep brought:bring chose:choose chosen:choose
    died:die death:die deaths:die dead:die children:child men:man women:woman mice:mouse born:birth got:get
    taught:teach caught:catch fought:fight beaten:beat sank:sink slid:slide struck:strike spoke:speak knew:know
    known:know accurate:accuracy analyses:analysis earnings:profit weighs:weight weigh:weight weighed:weight
    killed:die kills:die killing:die mortality:die fatalities:die asian:asia european:europe`).map(
    (pair) => pair.split(":") as [string, string],
  ),
);

const american = (word: string): string =>
  word.replace(/(?<=\w{4})is(e[ds]?|ing|ations?)$/, "iz$1").replace(/(?<=\w{3})our(s?)$/, "or$1");

const stems = new Map<string, string>();
const stemsCachedMax = 100_000;

function stem(word: string): string {
  let stemmed = stems.get(word);
  if (stemmed === undefined) {
    // A copy, because a slice would keep the whole source that it came from in memory.
    const copy = [...word].join("");
    stemmed = /^[a-z]+$/.test(copy) ? stemmer(irregular.get(copy) ?? american(copy)) : copy;
    if (stems.size >= stemsCachedMax) stems.clear();
    stems.set(copy, stemmed);
  }
  return stemmed;
}

/** Words that carry no checkable content: grammar, and the frame of reporting what a source says. */
const empty = new Set(
  list(`a an the this that these those it its itself they them their theirs he him his she her we us our you your i me my
    is are was were be been being am has have had having do does did done will shall can s t ll ve re d m
    of in on at by for with from to into onto as per via than then so such also too very just there here
    and or but while whereas although though however yet still thus therefore hence because since when where which who
    whom whose what how why whether about around approximately approx roughly nearly almost some any each both either
    other another own same over under up down out off through throughout across during within between among upon
    conversely similarly likewise specifically particularly especially additionally furthermore moreover meanwhile overall finally lastly indeed notably respectively instead currently now
    according based regarding including include includes included like well due given using use used uses total one
    say says said state states stated report reports reported reportedly show shows showed shown find finds found
    note notes noted mention mentions mentioned indicate indicates indicated describe describes described
    announce announces announced reveal reveals revealed conclude concludes concluded confirm confirms confirmed
    demonstrate demonstrates demonstrated observe observed see saw seen told tells source sources passage passages
    article paper study document text summary finding findings author authors researchers result results
    compared comparison versus vs relative least etc eg ie rund etwa knapp environ mr mrs ms dr
    的 了 着 过 是 在 和 与 及 或 而 但 但是 并 并且 且 也 都 就 还 又 等 对 为 以 于 从 由 到 至 把 被 将 已 已经 其 该 这 那 此
    这个 这些 这项 该项 一个 中 上 里 有 个 之 所 则 共 达 达到 约 大约 近 左右 根据 据 显示 表明 表示 指出 称 报道 报告 研究 发现
    其中 同时 此外 因此 因为 由于 所以 我们 他们 它 他 她 地 得 进行 相比 比 使 总结 摘要 超过 名 位`),
);

export const negators = new Set(
  list(`not no never none neither nor without cannot nobody nothing false untrue unable hardly
    nicht kein keine keinen keiner niemals ohne pas jamais aucun aucune nunca nao не нет
    不 没 没有 未 无 非 并非 并未 并不 不是 不会 不能 未能 尚未 从未 无法 不再 毫无`),
);

/** Verbs that only attach a figure to its subject, so that one can stand for another. */
const light = new Set(
  list(`reach achieve attain hit score post record register log amount stand come deliver yield generate bring lead take
    last contain involve get experience measure number equal rate rating figure value level conduct perform run go enrol
    affect participate
    实现 取得 录得 获得 带来 使用 采用 包含 包括 共计 总计 幅度`).map(stem),
);

/** What a summary calls the thing that its source is about. */
const generic = new Set(
  list("method new proposed model system company team work research key 方法 新 模型 公司 系统").map(stem),
);

/** Words that deny what follows them, as in "failed to improve". */
const deniers = new Set(list("fail lack deny refuse decline myth 否认 缺乏 拒绝").map(stem));

/** Words that make a statement less than a fact. */
const hedges = new Set(
  list(`may might could would if unless possibly perhaps potentially allegedly alleged rumor rumour rumored expect plan
    hope aim forecast predict projected anticipate intend unclear likely unlikely probably suppose
    claim believe accuse assume speculate falsely wrongly mistakenly incorrectly erroneously 声称 谣传
    可能 或许 也许 如果 预计 计划 有望 据传 希望 预期 拟`).map(stem),
);

/** One line is one meaning; its first word stands for the rest. */
const synonyms = `increase rise grow growth gain climb jump surge boost raise soar expand upsurge uptick lift hike higher greater stieg stiegen gestiegen steigerte wuchs 增长 增加 上升 上涨 增 涨 增幅 涨幅 提高 提升 攀升 增至 升至 扩大
  decrease fall drop decline reduce reduction shrink cut dip plunge slump slide sink tumble lower lessen diminish slash sanken gesunken fiel 下降 减少 降低 下跌 下滑 降 跌 减 降幅 跌幅 降至 缩短 缩减 回落
  improve enhance better 改善 改进
  worsen worse degrade deteriorate 恶化
  method approach technique
  company firm business corporation 公司 企业
  revenue sales turnover 营收 收入 营业额
  profit 利润 盈利 净利润
  staff employee worker workforce employ headcount 员工 职工
  participant subject volunteer
  people person individual
  customer client
  sample example instance
  test evaluate assess
  buy purchase acquire acquisition 收购 购买
  begin start commence 开始 启动
  end finish complete 结束 完成
  launch release introduce unveil debut 发布 推出
  establish founded 成立 创立 创办
  build construct
  get obtain receive
  allow enable permit let
  help assist aid
  provide offer supply give
  contain comprise consist
  expect anticipate forecast predict projected
  large big huge larger bigger
  mix combine blend
  name call
  link associate connect
  trial experiment
  dataset corpus
  worldwide global globally
  must need require

  fast quick rapid faster quicker
  slow slower
  main primary chief mainly primarily largely mostly
  prior previous preceding earlier ago
  significant substantial considerable
  remainder rest
  enrol enroll recruit
  outperform beat surpass exceed
  car vehicle automobile
  doctor physician
  drug medication medicine
  film movie
  shop store
  year annual annually yearly
  price cost expense
  wage salary
  share stock
  earthquake quake
  injure wound hurt
  unchanged steady 持平
  average mean
  parameter params
  suite ste
  street st
  avenue ave
  boulevard blvd
  locate situate
  choose select pick
  keep retain maintain
  create develop make produce
  happen occur
  new novel
  uk britain british
  usa america american
  准确率 准确度 正确率
  方法 方案`;

const canonical = new Map<string, string>();
for (const line of synonyms.split("\n").map(list)) {
  for (const word of line) canonical.set(stem(word), stem(line[0] ?? word));
}

/** The form under which a folded word is compared: its stem, or that of its commonest synonym. */
export function termOf(word: string): string {
  const stemmed = stem(word);
  return canonical.get(stemmed) ?? stemmed;
}

const opposites = new Map<string, Set<string>>();
for (const pair of list(`increase:decrease improve:worsen high:low more:less more:fewer most:fewest
  highest:lowest best:worst large:small large:smaller largest:smallest fast:slow long:short longer:shorter strong:weak
  stronger:weaker before:after above:below earlier:later win:lose buy:sell profit:loss open:close approve:reject
  accept:reject approve:deny allow:ban allow:prohibit support:oppose pass:fail succeed:fail success:failure
  positive:negative safe:dangerous easy:difficult easy:hard cheap:expensive cheaper:expensive import:export
  outperform:underperform guilty:innocent convict:acquit maximum:minimum majority:minority north:south east:west
  northern:southern eastern:western beat:miss unchanged:increase unchanged:decrease
  male:female public:private enable:disable surplus:deficit hire:fire strengthen:weaken upgrade:downgrade
  superior:inferior simple:complex good:bad good:poor accelerate:slow always:rarely present:absent cause:prevent
  高于:低于 盈利:亏损 成功:失败 支持:反对 批准:否决 通过:否决 出口:进口 最高:最低 最大:最小 之前:之后 允许:禁止 有效:无效`)) {
  const [a = "", b = ""] = pair.split(":").map(termOf);
  opposites.set(a, (opposites.get(a) ?? new Set()).add(b));
  opposites.set(b, (opposites.get(b) ?? new Set()).add(a));
}

export function areOpposite(a: string, b: string): boolean {
  if (opposites.get(a)?.has(b)) return true;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return short.length >= 4 && long.endsWith(short) && /^(?:un|in|im|il|ir|dis|non)$/.test(long.slice(0, -short.length));
}

/** What figures commonly measure. One of these is never a paraphrase of another. */
const measures = new Set(
  list(`accuracy precision recall latency throughput revenue profit loss cost margin debt dividend tax wage
    memory speed death hospitalization infection emission unemployment inflation population temperature weight height width depth
    attendance retention churn perplexity bleu gdp humidity rainfall
    净利润 准确率 召回率 延迟 吞吐量 成本 亏损 人口 价格 产量 销量`).map(termOf),
);

/** Likewise, the words of one line exclude each other. */
const alternatives = `adult child
  teacher student parent
  doctor nurse patient
  employee customer shareholder
  man woman
  human mouse rat monkey dog cat
  die injure arrest evacuate rescue
  hourly daily weekly monthly quarterly
  gross net
  median average
  北京 上海 天津 重庆 广州 深圳 成都 杭州 南京 武汉 西安 苏州 香港
  中国 美国 日本 韩国 英国 法国 德国 印度 俄罗斯`
  .split("\n")
  .map((line) => new Set(list(line).map(termOf)));

export function areAlternatives(a: string, b: string): boolean {
  return a !== b && [measures, ...alternatives].some((sort) => sort.has(a) && sort.has(b));
}

/** Written with capitals, but the name of nothing. */
const jargon = new Set(list("ceo cfo cto coo yoy qoq ytd ok tv diy faq wifi"));

/** Measures that improve by falling. */
const burdens = new Set(
  list(`latency cost error loss time delay debt expense risk mortality unemployment inflation emission perplexity
    overhead deficit churn failure pain 延迟 成本 错误率 误差`).map(termOf),
);

export const [up, down, better, worse] = list("increase decrease improve worsen").map(termOf) as [
  string,
  string,
  string,
  string,
];

export const isEmpty = (word: string): boolean => empty.has(word);
export const isDenier = (word: string): boolean => deniers.has(stem(word));
export const isHedge = (word: string): boolean => hedges.has(stem(word));
export const isJargon = (word: string): boolean => jargon.has(word);
export const isLight = (term: string): boolean => light.has(term);
export const isListed = (term: string): boolean => canonical.has(term) || opposites.has(term) || measures.has(term);
export const isGeneric = (term: string): boolean => generic.has(term);
export const isMeasure = (term: string): boolean => measures.has(term);
export const isBurden = (term: string): boolean => burdens.has(term);

/** Chinese words above, which are cut out whole before the rest of a run is segmented. */
export const hanWords = [
  ...canonical.keys(),
  ...opposites.keys(),
  ...measures,
  ...alternatives.flatMap((sort) => [...sort]),
  ...burdens,
  ...negators,
].filter((word) => /^\p{sc=Han}{2,}$/u.test(word));
