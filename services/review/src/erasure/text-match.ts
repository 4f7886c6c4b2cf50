/** Tests whether a JSON value holds the text, in a string, a number or a field's name, whatever its case and spacing. */
export function textMatcher(text: string): (value: unknown) => boolean {
  const typed = normalize(text);
  // As a cited address would spell it.
  const spellings = [typed, normalize(URL.parse(`file:///${text.trim()}`)?.href.slice("file:///".length) || text)];
  const holds = (value: unknown): boolean => {
    if (Array.isArray(value)) return value.some(holds);
    if (typeof value === "object") return value !== null && Object.entries(value).some(holds);
    if (typeof value !== "string" && typeof value !== "number") return false;
    const held = normalize(String(value));
    return spellings.some((spelling) => spelling.length >= typed.length && held.includes(spelling));
  };
  return holds;
}

function normalize(text: string): string {
  const visible = text.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  return visible.toLowerCase().replace(/\s+/g, " ").trim();
}
