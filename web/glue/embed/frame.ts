// `embed.html`: one demo that fills a frame. The address's fragment holds its attributes.

import { IDENTITY, MANNER, VIEW } from "./attributes.ts";

function show(): void {
  const demo = document.createElement("fabric-scope");
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
    if ([...VIEW, ...IDENTITY, ...MANNER].includes(name)) demo.setAttribute(name, value);
  }
  document.body.replaceChildren(demo);
}

addEventListener("hashchange", show);
show();
