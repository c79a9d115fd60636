// Calling the app's server. An answer comes as lines of JSON: see app/worker.py.

import { setText } from "widgets/dom.js";

const STOPPED = "The app has stopped. Run pushfold app again, and open the address that it prints.";

/** The server's words for what is wrong, and the form's field that they are about. */
export class Refusal extends Error {
  constructor({ error, field }) {
    super(error);
    this.field = field;
  }
}

/** Resolves to the `answer` and its `warnings`. Aborting the `signal` stops the work. */
export async function call(job, body, { signal, onProgress } = {}) {
  const sent = body instanceof FormData ? body : JSON.stringify(body);
  try {
    const response = await fetch(`/page/${job}`, { method: "POST", body: sent, signal });
    if (response.status === 413) throw new Refusal({ error: "That is over the app's size limit." });
    if (!response.ok) throw new Refusal(await response.json());
    for await (const news of linesOf(response)) {
      if ("error" in news) throw new Refusal(news);
      if ("answer" in news) return news;
      onProgress?.(news);
    }
  } catch (error) {
    if (error instanceof Refusal || signal?.aborted) throw error;
  }
  throw new Refusal({ error: STOPPED });
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece; !(piece = await reader.read()).done; ) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** The recent spots, or null. It is also how the page learns that the app has stopped. */
export async function checkIn() {
  const response = await fetch("/page/recent").catch(() => null);
  setText("stopped", response?.ok ? "" : STOPPED);
  return response?.ok ? response.json().catch(() => null) : null;
}
