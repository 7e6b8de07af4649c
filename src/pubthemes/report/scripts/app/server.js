// Talking to pubthemes. Every failure becomes an error whose message a user can act on.
import { h } from "#ui/dom.js";

export const analysisName = new URLSearchParams(location.search).get("analysis");
export const analysisLink = (name) => `/?${new URLSearchParams({ analysis: name })}`;

const STOPPED = "pubthemes is not running. Start it again with “pubthemes open”.";

export class ServerError extends Error {
  /** `status` is 0 if nothing answered. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** A connection can also break while the answer is being read. */
async function request(name, options, read, params = {}) {
  const query = new URLSearchParams({ analysis: analysisName ?? ".", ...params });
  try {
    const reply = await fetch(`/api/${name}?${query}`, options);
    if (reply.ok) return await read(reply);
    const isJson = reply.headers.get("Content-Type") === "application/json";
    throw new ServerError(isJson ? (await reply.json()).error : await reply.text(), reply.status);
  } catch (error) {
    throw error instanceof ServerError ? error : new ServerError(STOPPED, 0);
  }
}

const posting = (body) =>
  body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };

export const ask = (name, body) => request(name, posting(body), (reply) => reply.json());

/** Resolves to a File. */
export function askForFile(name, body) {
  return request(name, posting(body), async (reply) => {
    const [, called] = reply.headers.get("Content-Disposition").split("''");
    return new File([await reply.blob()], decodeURIComponent(called));
  });
}

export async function download(name, body) {
  const file = await askForFile(name, body);
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The limits and choices that forms show. `learnAbout` fills it. */
export const about = {};
export const learnAbout = async () => Object.assign(about, await ask("about"));

export const uploadLimit = () => `${about.mostUploadBytes / 2 ** 30} GB`;

/** Resolves to the id by which later requests name the file. */
export async function upload(file) {
  if (file.size > about.mostUploadBytes)
    throw new Error(`It is larger than the limit of ${uploadLimit()}. Split it, or compress it.`);
  // Otherwise a dropped folder would look like a server that has stopped.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error("It could not be read. If it is a folder, add the files in it.");
    });
  const options = { method: "POST", body: file };
  return (await request("upload", options, (reply) => reply.json(), { name: file.name })).id;
}
