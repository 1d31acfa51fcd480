// Inside the sandbox: Python, and the simulated chip beside it.

import { Device, initSync } from "#wasm/tensix";

import { CUT_SHORT, type Ending, type Job, MOST_OUTPUT, type Report } from "./messages.ts";
import { type Bytes, type Pyodide, startPyodide } from "./pyodide.ts";

const PROJECT = "/project";
const MODULES = "/fabricscope";

interface Launcher {
  run(script: string, openChip: () => object): string;
}

export async function run({ parts, files, script }: Job, port: MessagePort): Promise<void> {
  const report = (message: Report) => {
    port.postMessage(message);
  };
  initSync({ module: await parts["tensix.wasm"].arrayBuffer() });
  const pyodide = await startPyodide(parts, MODULES);
  store(pyodide, MODULES, JSON.parse(await parts["modules.json"].text()) as Job["files"]);
  store(pyodide, PROJECT, files);
  const path = `${PROJECT}/${script}`;
  pyodide.FS.chdir(folderOf(path));
  connectStreams(pyodide, report);

  let recording: Uint8Array | undefined;
  const openChip = () => {
    const device = new Device();
    return {
      call: (request: string, data: Bytes) => device.call(request, data.toJs()),
      takeBytes: () => device.takeBytes(),
      keep() {
        recording = device.takeBytes();
      },
      free() {
        device.free();
      },
    };
  };
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  const launcher = pyodide.pyimport("komorebi_in_page") as Launcher;
  const error = JSON.parse(launcher.run(path, openChip)) as Ending["error"];
  report({ recording, error });
}

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/"));

function store({ FS }: Pyodide, folder: string, files: Job["files"]): void {
  for (const [name, text] of Object.entries(files)) {
    FS.mkdirTree(folderOf(`${folder}/${name}`));
    FS.writeFile(`${folder}/${name}`, text);
  }
}

function connectStreams(pyodide: Pyodide, print: (text: string) => void): void {
  const decoder = new TextDecoder();
  let room = MOST_OUTPUT;
  const write = (bytes: Uint8Array) => {
    const text = room < 0 ? "" : decoder.decode(bytes, { stream: true });
    if (text) print(text.length > room ? text.slice(0, room) + CUT_SHORT : text);
    room -= text.length;
    return bytes.length;
  };
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
  pyodide.setStdin({ stdin: () => null });
}
