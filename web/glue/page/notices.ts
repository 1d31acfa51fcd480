// What the page says where no scope can.

import { element } from "../element.ts";
import { messageOf } from "../site.ts";
import { MISTAKE } from "../taught.ts";

const FAULTY = "This lesson has a mistake.";

/** Fills the page, and offers addresses as ways on. */
export function splash(error: unknown, places: [address: string, title: string][]): HTMLElement {
  const links = places.map(([href, textContent]) => element("a", { href, textContent }));
  const onward =
    links.length > 0 ? "You can open one of these instead:" : "Try reloading the page.";
  const isMistake = error instanceof Error && error.name === MISTAKE;
  const words = [
    element("b", { textContent: isMistake ? FAULTY : messageOf(error) }),
    ...(isMistake ? [element("pre", { textContent: error.message })] : []),
    element("span", { textContent: onward }),
  ];
  const logo = element("img", { src: "logo.svg", alt: "Fabricscope", width: 32 });
  return element("div", { className: "splash", role: "alert" }, logo, ...words, ...links);
}

export function showMistake(message: string): void {
  const close = element("button", { className: "button", textContent: "Close" });
  const dialog = element(
    "dialog",
    {
      className: "mistake",
      ariaLabel: FAULTY,
      onclose: () => {
        dialog.remove();
      },
    },
    element("b", { textContent: FAULTY }),
    element("pre", { textContent: message }),
    element("form", { method: "dialog" }, close),
  );
  // The page's own keys are not meant.
  dialog.onkeydown = (event) => {
    event.stopPropagation();
  };
  document.querySelector(".workspace")?.append(dialog);
  dialog.showModal();
}

export function toast(message: string, reload: () => void): void {
  const button = element("button", { textContent: "Reload", onclick: reload });
  document.querySelector(".toast")?.remove();
  document.body.append(
    element("p", { className: "toast", role: "alert", textContent: message }, button),
  );
}
