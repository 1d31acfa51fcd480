// A project's files as they pass to and from a scope, and as JSON holds them.

/** A source has text, and a data file bytes. In a list of changes, `null` deletes a file. */
export type Files = [name: string, content: string | Uint8Array | null][];

export type PackedFiles = [name: string, content: string | { base64: string } | null][];

/** The editor and the compilers must count the same characters. */
export function plainText(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

export function pack(files: Files): PackedFiles {
  return files.map(([name, content]) => [
    name,
    content instanceof Uint8Array ? { base64: toBase64(content) } : content,
  ]);
}

/** Throws on JSON of any other shape. */
export function unpack(files: PackedFiles): Files {
  return files.map(([name, content]) => {
    if (typeof name !== "string") throw new TypeError("a file has no name");
    if (typeof content === "string") return [name, plainText(content)];
    return [name, content === null ? null : fromBase64(content.base64)];
  });
}

/** What must be written over `before` to give `after`. */
export function changes(before: Files, after: Files): Files {
  const [old, fresh] = [new Map(before), new Map(after)];
  const deleted = before.filter(([name]) => !fresh.has(name));
  const changed = after.filter(([name, content]) => old.get(name) !== content);
  return [...deleted.map(([name]): Files[number] => [name, null]), ...changed];
}
