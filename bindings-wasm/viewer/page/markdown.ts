// Markdown as harmless HTML, in which every piece of text knows its line in the file.

import DOMPurify from "dompurify";
import markdownIt, { type Token } from "markdown-it";
import { type ComponentChild, h } from "preact";

// Raw HTML is shown as the text that it is. DOMPurify and the page's policy stand behind that.
const markdown = markdownIt({ html: false });
const { escapeHtml } = markdown.utils;
const rules = markdown.renderer.rules;

const PHRASE_TAGS = ["code", "em", "s", "strong"];
const FRONT_MATTER = /^---\r?\n([\s\S]*?\n)---(?=\r?\n|$)/;
const BOX = /^\[([ xX])\]\s+/;

function onLine(line: unknown, html: string): string {
  return `<span data-line="${Number(line)}">${html}</span>`;
}

markdown.core.ruler.push("lines", ({ tokens }) => {
  let line = 1;
  tokens.forEach((block, place) => {
    if (block.map) line = block.map[0] + 1;
    const children = block.children ?? [];
    const startsItem = tokens[place - 2]?.type === "list_item_open";
    // Line breaks inside code have become spaces, so code is looked up in the source.
    const source = block.content;
    const flat = source.replaceAll("\n", " ");
    let offset = 0;
    children.forEach((token, index) => {
      token.meta = { line, startsItem: startsItem && index === 0 };
      if (token.type === "code_inline") {
        const start = flat.indexOf(token.content, flat.indexOf(token.markup, offset));
        if (start >= 0) {
          token.content = source.slice(start, start + token.content.length);
          offset = flat.indexOf(token.markup, start + token.content.length) + token.markup.length;
          line += token.content.split("\n").length - 1;
        }
      } else if (token.type.endsWith("break")) {
        offset = source.indexOf("\n", offset) + 1;
        line++;
      }
      // Labelled lines, as in an entry's header, are not one running paragraph.
      if (token.type === "softbreak" && isLabel(children, index + 1)) token.type = "hardbreak";
    });
  });
});

function isLabel(tokens: Token[], from: number): boolean {
  const [first, second] = tokens
    .slice(from, from + 3)
    .filter((t) => t.type !== "text" || t.content);
  if (first?.type === "text") return /^[\w-]{1,30}:(\s|$)/.test(first.content);
  return first?.type === "strong_open" && /^[^.]{1,30}$/.test(second?.content ?? "");
}

rules.text = (tokens, index) => {
  const { content, meta } = tokens[index] as Token;
  const box = meta?.startsItem ? BOX.exec(content) : null;
  const html = content && onLine(meta?.line, escapeHtml(content.slice(box?.[0].length)));
  if (!box) return html;
  const state = box[1] === " " ? "unticked" : "ticked";
  return `<span class="box ${state}" role="img" aria-label="${state}"></span>${html}`;
};

rules.code_inline = (tokens, index) => {
  const { content, meta } = tokens[index] as Token;
  return `<code>${codeLines(content, meta?.line as number)}</code>`;
};

// Showing a picture would tell its host who is reading.
rules.image = (tokens, index) => {
  const image = tokens[index] as Token;
  const label = `Image: ${image.content || image.attrGet("src")}`;
  return `<span class="image">${onLine(image.meta?.line, escapeHtml(label))}</span>`;
};

function codeLines(text: string, first: number): string {
  const lines = text.replace(/\n$/, "").split("\n");
  return lines.map((line, offset) => onLine(first + offset, escapeHtml(line))).join("\n");
}

rules.fence = rules.code_block = (tokens, index) => {
  const { content, map, type } = tokens[index] as Token;
  const first = (map?.[0] ?? 0) + (type === "fence" ? 2 : 1);
  return `<pre tabindex="0">${codeLines(content, first)}</pre>`;
};

function clean(html: string): DocumentFragment {
  return (
    DOMPurify.sanitize(html, {
      USE_PROFILES: { html: true },
      FORBID_TAGS: ["img", "style", "form", "input"],
      RETURN_DOM_FRAGMENT: true,
    }) ?? new DocumentFragment()
  );
}

/** `linkTo` gives the address in this page for a link to another file of the journal. */
export function renderEntry(
  text: string,
  path: string,
  linkTo: (path: string, line?: string) => string,
): DocumentFragment {
  const matter = FRONT_MATTER.exec(text);
  const head = matter ? `<pre class="matter">${codeLines(matter[1] ?? "", 2)}</pre>` : "";
  const body = text.replace(FRONT_MATTER, (found) => found.replace(/[^\n]/g, ""));
  const fragment = clean(head + markdown.render(body));
  for (const link of fragment.querySelectorAll("a")) {
    const address = link.getAttribute("href") ?? "";
    if (/^(https?|mailto):/i.test(address)) {
      Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
    } else if (/^[^:#?]+\.(md|markdown)(#|$)/i.test(address)) {
      const target = URL.parse(address, `entry:/${encodeURI(path)}`)?.pathname.slice(1) ?? "";
      link.href = linkTo(markdown.normalizeLinkText(target));
    } else {
      const line = address.startsWith("#") && lineOfSection(fragment, address.slice(1));
      if (line) link.href = linkTo(path, line);
      else link.removeAttribute("href");
    }
  }
  return fragment;
}

/** Hosts differ in what they make of a heading's spaces and signs, so only its letters count. */
function lineOfSection(fragment: DocumentFragment, name: string): string | undefined {
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const wanted = letters(markdown.normalizeLinkText(name));
  return [...fragment.querySelectorAll("h1, h2, h3, h4, h5, h6")]
    .find((heading) => letters(heading.textContent ?? "") === wanted)
    ?.querySelector<HTMLElement>("[data-line]")?.dataset.line;
}

/** One line's text, emphasis and code as elements, without links, for a row that is a link itself. */
export function renderPhrase(text: string): ComponentChild[] {
  const open: ComponentChild[][] = [[]];
  for (const { type, tag, nesting, content } of markdown.parseInline(text, {})[0]?.children ?? []) {
    if (nesting > 0) open.push([]);
    else {
      const inner = nesting < 0 ? open.pop() : type.endsWith("break") ? " " : content;
      open.at(-1)?.push(PHRASE_TAGS.includes(tag) ? h(tag, null, inner) : inner);
    }
  }
  return open[0] ?? [];
}
