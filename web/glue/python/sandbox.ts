// A worker that can reach neither the page, nor what the page has stored, nor the network.

import type { Job } from "./messages.ts";

/** The worker inherits this. Neither `blob:` nor `data:` leads out of the browser. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src data:";

/**
 * A module worker cannot be started from the blob of an opaque origin.
 * It keeps uncaught errors to itself, since the frame takes any for a failure to start.
 */
const WORKER = `data:text/javascript,${encodeURIComponent(`
  addEventListener("error", (event) => event.preventDefault());
  onmessage = ({ data, ports: [port] }) =>
    import(URL.createObjectURL(data.parts["worker.js"]))
      .then((worker) => worker.run(data, port))
      .catch((error) => port.postMessage({ error: { message: "Python stopped: " + error } }));
`)}`;

/** The frame could navigate, which no policy forbids. So it runs only this, and hears no worker. */
const FRAME = `<!doctype html>
  <meta http-equiv="Content-Security-Policy" content="${POLICY}">
  <script>
    onmessage = ({ source, data, ports: [port, status] }) => {
      if (source !== parent) return;
      const worker = (self.kept = new Worker(${JSON.stringify(WORKER)}, { type: "module" }));
      worker.onerror = () => status.postMessage("failed");
      worker.postMessage(data, [port]);
      status.postMessage("started");
    };
  </script>`;

/** A page's own policy holds in the frame too, and nothing tells of a script that it has blocked. */
const PATIENCE_MS = 10_000;

/** Gives the port on which the worker reports. The signal ends the worker, whatever it is doing. */
export function startSandbox(job: Job, signal: AbortSignal, onFailure: () => void): MessagePort {
  const [reports, status] = [new MessageChannel(), new MessageChannel()];
  const frame = document.createElement("iframe");
  const timer = setTimeout(onFailure, PATIENCE_MS);
  status.port1.onmessage = ({ data }) => {
    clearTimeout(timer);
    if (data !== "started") onFailure();
  };
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    reports.port1.close();
    status.port1.close();
    frame.remove();
  });

  frame.sandbox.add("allow-scripts");
  frame.style.display = "none";
  frame.srcdoc = FRAME;
  frame.addEventListener(
    "load",
    () => frame.contentWindow?.postMessage(job, "*", [reports.port2, status.port2]),
    { once: true },
  );
  document.body.append(frame);
  return reports.port1;
}
