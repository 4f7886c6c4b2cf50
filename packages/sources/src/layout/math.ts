import { childElements, type Element, textOf } from "./markup.ts";

/** MathML or Office's math markup on one line, such as `(a+1)/4` or `10^6`. */
export function mathText(node: Element): string {
  const parts = childElements(node).filter(({ name }) => !/^annotation|^mphantom$|Pr$|^del$/.test(name));
  if (node.children.every((part) => typeof part === "string"))
    return textOf(node)
      .replace(/[\u2061-\u2064]/g, "")
      .trim();
  const texts = parts.map(mathText);
  const [first = "", second = "", third = ""] = texts.map((text) =>
    /^[-−]?[\p{L}\d.,]*$|^.$/u.test(text) ? text : `(${text})`,
  );
  switch (node.name) {
    case "mfrac":
    case "f":
      return `${first}/${second}`;
    case "msup":
    case "sSup":
      return `${first}^${second}`;
    case "msub":
    case "sSub":
      return `${first}_${second}`;
    case "msubsup":
    case "munderover":
    case "sSubSup":
      return `${first}_${second}^${third}`;
    case "msqrt":
      return `√(${texts.join("")})`;
    case "mroot":
      return `${first}^(1/${second})`;
    case "rad":
      return first ? `${second}^(1/${first})` : `√${second}`;
    case "d":
    case "mfenced":
      return `(${texts.join(", ")})`;
    default:
      // Two numbers side by side, as in a mixed fraction or a matrix, stay two.
      return texts.reduce(
        (line, text) => line + (/\d$/.test(line.slice(-1)) && /^\d/.test(text) ? " " : "") + text,
        "",
      );
  }
}
