/** Tests whether a JSON value holds the text, in a string, a number or a field's name, whatever its case and spacing. */
export function textMatcher(text: string): (value: unknown) => boolean {
  const typed = normalize(text);
  // As the path or the query of a cited address would spell it.
  const path = URL.parse(`file:///${text.trim()}`)?.href.slice("file:///".length) || text;
  const query = new URLSearchParams({ "": text.trim() }).toString().slice(1);
  const spellings = [...new Set([typed, ...[path, query, query.replaceAll("+", "%20")].map(normalize)])];
  const holds = (value: unknown): boolean => {
    if (Array.isArray(value)) return value.some(holds);
    if (typeof value === "object") return value !== null && Object.entries(value).some(holds);
    if (typeof value !== "string" && typeof value !== "number") return false;
    const held = normalize(String(value));
    return spellings.some((spelling) => spelling.length >= typed.length && held.includes(spelling));
  };
  return holds;
}

/** A shorter text would match most of a board. A whole Chinese, Japanese or Korean name may have two characters. */
export function isLongEnough(text: string): boolean {
  const visible = normalize(text);
  return [...visible].length >= (/[\p{sc=Han}\p{sc=Hangul}]/u.test(visible) ? 2 : 3);
}

function normalize(text: string): string {
  const visible = text.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  // Upper case, in which ß is SS and a sigma has one form.
  return visible.toLowerCase().toUpperCase().replace(/\s+/g, " ").trim();
}
