// How a demo lives in someone else's page: its keys, its wheel and its theme.

/** Leaves scrolling and keys to the page until the demo has the focus, and then keeps them. */
export function shareInput(box: HTMLElement, takeKey: (event: KeyboardEvent) => void): void {
  const leaveToPage = (event: Event) => {
    if (!box.matches(":focus-within")) event.stopPropagation();
  };
  box.addEventListener("wheel", leaveToPage, { capture: true, passive: true });
  box.addEventListener("keydown", (event) => {
    // Books turn their page on an arrow, and open their search on a letter.
    event.stopPropagation();
    if (event.defaultPrevented) return;
    takeKey(event);
    if (event.key === "Escape" && event.target instanceof HTMLElement) event.target.blur();
  });
}

/**
 * Pages switch themes in many ways, but all change the color of their text. The probe inherits it,
 * and the end of a transition tells of each change.
 */
export function themeProbe(changed: () => void): HTMLElement {
  const probe = document.createElement("span");
  probe.className = "theme-probe";
  probe.addEventListener("transitionend", changed);
  return probe;
}

export function hasLightText(probe: HTMLElement): boolean {
  // A canvas reads every notation for a color.
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  if (!context) return false;
  context.fillStyle = getComputedStyle(probe).color;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.6 * green + 0.1 * blue > 140;
}
