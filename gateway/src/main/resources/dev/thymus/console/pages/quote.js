// Other people's text: an agent's, a server's, a page's. It is set apart, and nothing in it hides.
import { button, h } from "./dom.js";

const UNSEEN = /((?:(?![ \n\t])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])+)/u;
const TAGS = /^[\u{e0020}-\u{e007e}]+$/u;
const FIRST_SHOWN = 2000;
const DEEPEST = 5;
const WIDEST = 50;
const LARGEST_TREE = 50_000;

const codeOf = (character) =>
  `U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`;

function spell(run) {
  const characters = [...run];
  if (!TAGS.test(run)) return characters.map(codeOf).join(" ");
  const ascii = characters.map((tag) => String.fromCodePoint(tag.codePointAt(0) - 0xe0000));
  return `hidden: ${ascii.join("")}`;
}

/** The text as nodes, with controls, direction marks and invisible characters spelled out. */
export const visible = (text) =>
  text.split(UNSEEN).map((part, index) => (index % 2 ? h("span.unseen", spell(part)) : part));

/** A name or a value within a line. */
export const name = (text) => h("bdi.name", visible(text.replaceAll("\n", "\u2424")));

/** A name that decides where data goes, with a warning if it could pass for another. */
export function destination(text) {
  const odd = [...new Set(text.match(/[^ -~]/gu))];
  const warning = `Not plain ASCII: ${odd.map(codeOf).join(" ")}`;
  return [name(text), odd.length > 0 && h("span.badge.deny", warning)];
}

function marked(text, highlight) {
  if (!highlight || highlight.length > FIRST_SHOWN) return visible(text);
  const literal = highlight.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const parts = text.split(new RegExp(`(${literal})`, "i"));
  return parts.map((part, index) => (index % 2 ? h("mark", visible(part)) : visible(part)));
}

function passage(text, highlight) {
  const element = h("div.passage", marked(text.slice(0, FIRST_SHOWN), highlight));
  if (text.length > FIRST_SHOWN) {
    const all = () => element.replaceWith(h("div.passage", marked(text, highlight)));
    element.append(button(`Show ${text.length - FIRST_SHOWN} more characters`, all));
  }
  return element;
}

function tree(value, highlight, depth) {
  if (typeof value === "string") return passage(value || '""', highlight);
  const entries = value && !JSON.isRawJSON?.(value) ? Object.entries(value) : [];
  const unwieldy = entries.length > WIDEST || entries.some(([key]) => key.length > FIRST_SHOWN);
  if (entries.length === 0 || unwieldy || depth === DEEPEST) {
    return passage(JSON.stringify(value), highlight);
  }
  const rows = entries.map(([key, child]) => [
    h("dt", name(key)),
    h("dd", tree(child, highlight, depth + 1)),
  ]);
  return h("dl", rows);
}

/** Any JSON value as a block, with each `highlight` in it marked. A large one unfolds one level. */
export function quote(value, highlight) {
  const depth = JSON.stringify(value).length > LARGEST_TREE ? DEEPEST - 1 : 0;
  return h("blockquote", tree(value, highlight, depth));
}

/** A tool's result, without MCP's wrapping when that holds only text. */
export function quoteResult(result, highlight) {
  const blocks = result?.content;
  const plain = (block) => block?.type === "text" && Object.keys(block).length === 2 && block.text;
  const bare = Array.isArray(blocks) && Object.keys(result).length === 1 && blocks.length > 0;
  return bare && blocks.every(plain)
    ? blocks.map((block) => quote(block.text, highlight))
    : quote(result, highlight);
}
