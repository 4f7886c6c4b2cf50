/** Units of one dimension convert into each other: a value in the base unit is `value * factor + offset`. */
export interface Unit {
  dimension: string;
  factor: number;
  offset?: number;
}

/** By dimension, then by size in the base unit, the folded spellings. `(s)` marks an optional plural. */
const table: Record<string, [number, string][]> = {
  percent: [
    [
      1,
      "%|percent|percentage|per cent|pct|per-cent|prozent|pour cent|por ciento|per cento|por cento|процент|процента|процентов",
    ],
    [0.1, "‰"],
    [10, "成"],
  ],
  points: [
    [
      1,
      "percentage point(s)|percentage-point|percent point(s)|% point(s)|pp|ppt|prozentpunkt|prozentpunkte|个百分点|百分点",
    ],
    [0.01, "basis point(s)|basis-point|bps|bp|个基点"],
  ],
  multiple: [[1, "x|×|times|fold|倍"]],
  dollar: [
    [1, "$|us$|usd|dollar(s)|us dollar(s)|u.s. dollar(s)|buck(s)|美元"],
    [0.01, "cent(s)"],
  ],
  euro: [[1, "€|eur|euro(s)|d'euros|de euros|欧元"]],
  sterling: [[1, "£|gbp|pounds sterling|英镑"]],
  yuan: [[1, "¥|cny|rmb|yuan|元|人民币"]],
  yen: [[1, "jpy|yen|日元"]],
  rupee: [[1, "₹|inr|rupee(s)"]],
  duration: [
    [1e-9, "ns|nanosecond(s)"],
    [1e-6, "μs|microsecond(s)|微秒"],
    [1e-3, "ms|millisecond(s)|毫秒"],
    [1, "s|sec(s)|second(s)|秒"],
    [60, "min(s)|minute(s)|分钟"],
    [3600, "h|hr(s)|hour(s)|小时|个小时"],
    [86_400, "day(s)|天"],
    [604_800, "week(s)|wk(s)|周|星期"],
    [2_629_800, "month(s)|个月"],
    [31_557_600, "yr(s)|year(s)|年|岁"],
    [315_576_000, "decade(s)"],
  ],
  length: [
    [1e-9, "nm|nanometer(s)|nanometre(s)|纳米"],
    [1e-3, "mm|millimeter(s)|millimetre(s)|毫米"],
    [0.01, "cm|centimeter(s)|centimetre(s)|厘米"],
    [0.0254, "inch|inches"],
    [0.3048, "ft|foot|feet|英尺"],
    [0.9144, "yd(s)|yard(s)"],
    [1, "m|meter(s)|metre(s)|米"],
    [1000, "km|kilometer(s)|kilometre(s)|公里|千米"],
    [1609.344, "mi|mile(s)|英里"],
  ],
  area: [
    [0.092903, "square feet|square foot|sq ft"],
    [1, "m²|m2|square meter(s)|square metre(s)|平方米"],
    [666.667, "亩"],
    [4046.86, "acre(s)"],
    [1e4, "hectare(s)|公顷"],
    [1e6, "km²|km2|square kilometer(s)|square kilometre(s)|平方公里"],
    [2_589_988, "square mile(s)"],
  ],
  mass: [
    [1e-6, "μg|mcg|microgram(s)|微克"],
    [1e-3, "mg|milligram(s)|毫克"],
    [1, "g|gram(s)|克"],
    [28.3495, "oz|ounce(s)"],
    [453.592, "lb(s)|pound(s)|磅"],
    [1000, "kg|kilo(s)|kilogram(s)|公斤|千克"],
    [1e6, "ton(s)|tonne(s)|metric ton(s)|吨"],
  ],
  volume: [
    [1, "ml|milliliter(s)|millilitre(s)|毫升"],
    [4.92892, "tsp|teaspoon(s)"],
    [14.78676, "tbs|tbsp|tablespoon(s)"],
    [236.588, "cup(s)"],
    [1000, "l|liter(s)|litre(s)|升"],
    [3785.41, "gallon(s)"],
  ],
  speed: [
    [1, "km/h|kph|kmh|kilometers per hour|kilometres per hour"],
    [1.609344, "mph|miles per hour|miles an hour"],
    [3.6, "m/s"],
  ],
  data: [[1, "byte(s)"], ...prefixed("b", "byte(s)"), [2 ** 10, "kib"], [2 ** 20, "mib"], [2 ** 30, "gib"]],
  power: [[1, "w|watt(s)|瓦"], ...prefixed("w", "watt(s)"), [1e3, "千瓦"], [1e6, "兆瓦"]],
  energy: [[1, "wh"], ...prefixed("wh", "watt-hour(s)"), [1e3, "千瓦时"]],
  frequency: [[1, "hz|hertz"], ...prefixed("hz", "hertz")],
  temperature: [[1, "°c|° c|ºc|℃|celsius|degree(s) c|degree(s) celsius|摄氏度"]],
};

function prefixed(symbol: string, name: string): [number, string][] {
  return ["kilo", "mega", "giga", "tera"].map((prefix, at) => [
    1000 ** (at + 1),
    `${prefix[0]}${symbol}|${prefix}${name}`,
  ]);
}

export const units = new Map<string, Unit>();

function define(spellings: string, unit: Unit): void {
  for (const spelling of spellings.split("|")) {
    units.set(spelling.replace("(s)", ""), unit).set(spelling.replace("(s)", "s"), unit);
  }
}

for (const [dimension, sizes] of Object.entries(table)) {
  for (const [factor, spellings] of sizes) define(spellings, { dimension, factor });
}
define("°f|° f|ºf|℉|fahrenheit|degree(s) f|degree(s) fahrenheit|华氏度", {
  dimension: "temperature",
  factor: 5 / 9,
  offset: -160 / 9,
});

export function isMoney(unit: Unit | undefined): boolean {
  return ["dollar", "euro", "sterling", "yuan", "yen", "rupee"].includes(unit?.dimension ?? "");
}

/** A pattern for any of these literal spellings, the longest first. */
export function anyOf(spellings: Iterable<string>): string {
  return [...spellings]
    .sort((a, b) => b.length - a.length)
    .map((spelling) => spelling.replace(/[$.*+?()[\]{}|\\^]/g, "\\$&"))
    .join("|");
}
