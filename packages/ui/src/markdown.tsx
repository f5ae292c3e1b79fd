// Tokens become elements directly. No HTML is ever parsed, so stored text has no way to become markup.
import markdownIt from "markdown-it";
import { type ComponentChildren, h, type VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Code, inert } from "./code.js";

const parser = markdownIt({ linkify: true });
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

type Token = ReturnType<typeof parser.parse>[number];

export function Markdown({ text }: { text: string }): VNode {
  return useMemo(() => <div class="prose">{elementsOf(parser.parse(text, {}).values())}</div>, [text]);
}

/** Reads up to the token that closes the present element. */
function elementsOf(tokens: Iterator<Token>): ComponentChildren[] {
  const elements: ComponentChildren[] = [];
  for (let next = tokens.next(); !next.done && next.value.nesting >= 0; next = tokens.next()) {
    elements.push(next.value.nesting > 0 ? parentOf(next.value, elementsOf(tokens)) : leafOf(next.value));
  }
  return elements;
}

function parentOf(token: Token, children: ComponentChildren[]): ComponentChildren {
  if (token.hidden) return children;
  if (token.tag === "a") return link(token.attrGet("href"), children);
  return h(token.tag, { start: token.attrGet("start"), style: token.attrGet("style") }, children);
}

function leafOf(token: Token): ComponentChildren {
  switch (token.type) {
    case "inline":
      return elementsOf((token.children ?? []).map(keepLabelLine).values());
    case "fence":
    case "code_block":
      return <Code text={token.content} language={token.info.trim().split(/\s/)[0]?.toLowerCase()} />;
    case "code_inline":
      return <code>{inert(token.content)}</code>;
    case "image":
      return link(token.attrGet("src"), `[image: ${token.content || "not loaded"}]`);
    case "softbreak":
      return "\n";
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    default:
      return inert(token.content);
  }
}

/** A relative address names a file of the project, which these pages do not serve. */
function link(address: unknown, children: ComponentChildren): VNode {
  const to = String(address);
  if (!/^(?:https?:\/\/|mailto:)/i.test(to))
    return (
      <span class="unlinked" title={to}>
        {children}
      </span>
    );
  return (
    <a href={to} title={to} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

/** Wrapped prose flows, but a line such as `Status: current` stays a line. */
function keepLabelLine(token: Token, at: number, tokens: Token[]): Token {
  const startsLabel = /^[\p{Lu}\p{Lo}][\p{L} ]{0,20}[:：]/u.test(tokens[at + 1]?.content ?? "");
  return token.type === "softbreak" && startsLabel ? Object.assign(token, { type: "hardbreak" }) : token;
}
