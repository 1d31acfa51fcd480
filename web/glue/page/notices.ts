// What the page says where no scope can.

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Node[]
): HTMLElement {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Fills the page, and offers places as ways on. */
export function splash(message: string, places: [place: string, title: string][]): HTMLElement {
  const links = places.map(([place, title]) =>
    element("a", { href: `#/${place}`, textContent: title }),
  );
  const onward =
    links.length > 0 ? "You can open one of these instead:" : "Try reloading the page.";
  const words = [element("b", { textContent: message }), element("span", { textContent: onward })];
  const logo = element("img", { src: "logo.svg", alt: "Fabricscope", width: 32 });
  return element("div", { className: "splash", role: "alert" }, logo, ...words, ...links);
}

export function toast(message: string, reload: () => void): void {
  const button = element("button", { textContent: "Reload", onclick: reload });
  document.querySelector(".toast")?.remove();
  document.body.append(
    element("p", { className: "toast", role: "alert", textContent: message }, button),
  );
}
