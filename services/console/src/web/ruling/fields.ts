/** A text inside a body. The path of a body that is itself text is empty. */
export interface Field {
  path: string[];
  text: string;
}

const fieldsMax = 20;

/** The texts that a reviewer may want to edit, those of the claim first. Of a list, only what is in the claim. */
export function textFields(body: unknown, claim: string): Field[] {
  const [claimed, others]: [Field[], Field[]] = [[], []];
  const lines = `\n${claim}\n`;
  const visit = (value: unknown, path: string[], isListed: boolean): void => {
    if (claimed.length === fieldsMax) return;
    if (typeof value === "string") {
      if (value !== "" && lines.includes(`\n${value}\n`)) claimed.push({ path, text: value });
      else if (!isListed) others.push({ path, text: value });
    } else if (typeof value === "object" && value !== null) {
      for (const [name, item] of Object.entries(value)) visit(item, [...path, name], isListed || Array.isArray(value));
    }
  };
  visit(body, [], false);
  return [...claimed, ...others].slice(0, fieldsMax);
}

export function textAt(body: unknown, path: readonly string[]): string {
  return path.reduce((value, name) => (value as Record<string, unknown>)[name], body) as string;
}

export function withText(body: unknown, [name, ...rest]: readonly string[], text: string): unknown {
  if (name === undefined) return text;
  const item = withText((body as Record<string, unknown>)[name], rest, text);
  if (Array.isArray(body)) return body.map((old, index) => (index === Number(name) ? item : old));
  return { ...(body as object), [name]: item };
}
