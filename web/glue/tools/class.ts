// The class that moments are added to: the one that is open, or else the one last worked on.

import { type Files, pack } from "../files.ts";
import type { Desk } from "../page/desk.ts";
import type { Class, Moment, Trappings, Words } from "../taught.ts";
import { zipTexts } from "./archive.ts";
import { classFolder } from "./class-folder.ts";
import { download, fileName } from "./disk.ts";
import { parseStored } from "./reader.ts";

const PREFIX = "lesson/class:";

interface Outline {
  title: string;
  address: string;
  moments: Words[];
  obstacle?: string;
}

/** The class that the teacher has begun, until its first moment makes it one that is stored. */
let begun: string | undefined;

export class ClassTools {
  readonly #place: string;
  readonly #class: Class;

  constructor(private readonly desk: Desk) {
    const { store } = desk;
    const stored = store.places().filter((place) => place.startsWith(PREFIX));
    const open = stored.find((place) => `#/${place}` === desk.place());
    const [latest] = stored.toSorted(
      (a, b) => (store.read(b)?.saved ?? 0) - (store.read(a)?.saved ?? 0),
    );
    this.#place = begun ?? open ?? latest ?? store.newPlace(PREFIX);
    const taught = store.read(this.#place)?.taught;
    const title = stored.length > 0 ? `My class ${String(stored.length + 1)}` : "My class";
    this.#class = taught && "moments" in taught ? taught : { title, moments: [], programs: [] };
  }

  outline(): Promise<Outline> {
    const { title, moments } = this.#class;
    const obstacle = this.desk.store.obstacle(this.#place);
    return Promise.resolve({ title, moments, address: `#/${this.#place}`, obstacle });
  }

  begin(): Promise<Outline> {
    begun = this.desk.store.newPlace(PREFIX);
    return new ClassTools(this.desk).outline();
  }

  async add(words: Words, trappings: Trappings): Promise<Outline> {
    const { scope } = this.desk;
    const files = pack(scope.files(false) as Files);
    if (files.some(([, content]) => typeof content !== "string"))
      throw new Error("A lesson cannot hold data files. Fill the inputs in `reference.w`.");
    const { moments, programs } = this.#class;
    const same = programs.find(([, it]) => JSON.stringify(it) === JSON.stringify(files));
    const number = Math.max(0, ...programs.map(([name]) => Number(name.replace(/\D/g, "")))) + 1;
    const program = same?.[0] ?? `program-${String(number)}`;
    const moment = {
      ...titled(words, moments.length),
      ...trappings,
      program,
      view: scope.detachedView(),
    };
    return this.#save([...moments, moment], same ? programs : [...programs, [program, files]]);
  }

  reword(index: number, words: Words): Promise<Outline> {
    const { moments } = this.#class;
    return this.#save(
      moments.map((it, at) => (at === index ? { ...it, ...titled(words, at) } : it)),
    );
  }

  raise(index: number): Promise<Outline> {
    const { moments } = this.#class;
    return this.#save(
      moments.toSpliced(index - 1, 2, ...moments.slice(index - 1, index + 1).reverse()),
    );
  }

  remove(index: number): Promise<Outline> {
    return this.#save(this.#class.moments.toSpliced(index, 1));
  }

  rename(title: string): Promise<Outline> {
    return this.#save(this.#class.moments, undefined, title);
  }

  present(): Promise<void> {
    this.desk.presents(true);
    this.desk.go(`#/${this.#place}?present`);
    return Promise.resolve();
  }

  saveZip(): Promise<void> {
    download(`${fileName(this.#class.title)}.zip`, zipTexts(classFolder(this.#class)));
    return Promise.resolve();
  }

  async #save(
    moments: Moment[],
    all = this.#class.programs,
    title = this.#class.title,
  ): Promise<Outline> {
    const programs = all.filter(([name]) => moments.some(({ program }) => program === name));
    const taught = moments.length > 0 ? { title, moments, programs } : undefined;
    // What is stored must open.
    if (taught) await parseStored(this.desk.site, taught);
    const { store } = this.desk;
    const drafts =
      store.read(this.#place)?.drafts.filter(([it]) => new Map(programs).has(it)) ?? [];
    store.write(this.#place, { taught, drafts });
    begun = taught ? undefined : this.#place;
    this.desk.outdate(this.#place);
    return new ClassTools(this.desk).outline();
  }
}

function titled(words: Words, index: number): Words {
  return { ...words, title: words.title.trim() || `Moment ${String(index + 1)}` };
}
