// An entry's body, for reading.

export interface BodyField {
  /** Its path, such as `items › 2 › note`. Empty for a body that is only text. */
  name: string;
  text: string;
}

/** Past this, the rest of a body is shown as JSON. */
const fieldsMax = 200;

/** Every value in the body, in order, apart from the texts that are lines of `claim`. */
export function fieldsOf(body: unknown, claim = ""): BodyField[] {
  const fields: BodyField[] = [];
  const lines = `\n${claim}\n`;
  const visit = (value: unknown, path: (string | number)[]): void => {
    const items = typeof value === "object" && value !== null ? Object.entries(value) : [];
    if (items.length > 0 && fields.length + items.length <= fieldsMax) {
      for (const [name, item] of items) visit(item, [...path, Array.isArray(value) ? Number(name) + 1 : name]);
      return;
    }
    const name = path.join(" › ");
    if (typeof value !== "string") {
      const json = JSON.stringify(value, null, 2);
      fields.push({ name, text: items.length > 0 ? `~~~\n${json}\n~~~` : json });
    } else if (!lines.includes(`\n${value}\n`)) fields.push({ name: name === "text" ? "" : name, text: value });
  };
  visit(body, []);
  return fields;
}
