// Requests to the server. Aborting one cancels its work there.

export class Failure extends Error {
  constructor(reply, status = 0) {
    super(reply.message);
    Object.assign(this, reply, { status });
  }
}

export async function ask(name, body, signal, onProgress = () => {}) {
  const headers = { "Content-Type": "application/json", Accept: "application/x-ndjson" };
  try {
    const response = await fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify(body), signal });
    if (response.status === 413) throw new Failure({ message: "that is too large: the limit is 1 MB" }, 413);
    if (!response.ok) throw new Failure(await response.json(), response.status);
    for await (const line of linesOf(response)) {
      if (line.progress) onProgress(line.progress);
      else if (line.status === 200) return line.reply;
      else throw new Failure(line.reply, line.status);
    }
  } catch (error) {
    if (error instanceof Failure || signal?.aborted) throw error;
  }
  throw new Failure({ message: "the solver does not answer. Start “hypergnet serve” again; your work is kept" });
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}
