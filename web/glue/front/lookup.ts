// What takes the course's place on the front page. It is fetched when something is first looked up.

export { glossary } from "./glossary.ts";
export { results } from "./search.ts";
