// What the page says where no scope can.

import type { Catalog } from "../lessons.ts";

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Node[]
): HTMLElement {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Fills the page, and offers the lessons as a way on. */
export function splash(message: string, catalog: Catalog): HTMLElement {
  const links = catalog.map(([id, title]) =>
    element("a", { href: `#/lesson/${id}`, textContent: title }),
  );
  const onward = catalog.length > 0 ? "These are the lessons:" : "Try reloading the page.";
  const words = [element("b", { textContent: message }), element("span", { textContent: onward })];
  return element("div", { className: "splash", role: "alert" }, ...words, ...links);
}

export function toast(message: string, reload: () => void): void {
  const button = element("button", { textContent: "Reload", onclick: reload });
  document.querySelector(".toast")?.remove();
  document.body.append(
    element("p", { className: "toast", role: "alert", textContent: message }, button),
  );
}
