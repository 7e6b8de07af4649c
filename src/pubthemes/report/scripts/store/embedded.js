// The source of the offline report: the parts of the analysis that are packed into the page.
import { paperFile } from "#downloads/files.js";
import { searchPapers } from "#papers/words.js";
import { paperWith, store } from "#store/store.js";
import { byId } from "#ui/dom.js";

/** A part is deflated JSON in Base64. It can be unpacked once. */
export function unpack(name) {
  const node = byId(`packed-${name}`);
  const text = atob(node.textContent);
  node.remove();
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function once(make) {
  let made;
  return () => (made ??= make());
}

export function embeddedSource() {
  const details = once(async () => {
    for (const [row, found] of (await unpack("details")).entries())
      store.papers[row].details = found;
  });
  const references = once(() => unpack("references"));
  return {
    prepare: details,
    async details(ids) {
      await details();
      return ids.map((id) => paperWith(id).details);
    },
    async search(text) {
      await details();
      return searchPapers(store.papers, text);
    },
    async file(format, ids) {
      await details();
      return paperFile(format, ids.map(paperWith), await references());
    },
  };
}
