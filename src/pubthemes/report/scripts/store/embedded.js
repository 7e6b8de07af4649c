// The source of the offline report: the parts of the analysis that are packed into the page.
import { paperFile } from "#downloads/files.js";
import { Index } from "#search/index.js";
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

/** `tables` are the search's rules of spelling. */
export function embeddedSource(tables) {
  const details = once(async () => {
    const [abstracts, found] = await Promise.all([unpack("abstracts"), unpack("details")]);
    for (const paper of store.papers)
      paper.details = { ...found[paper.row], abstract: abstracts[paper.row] };
  });
  const whole = once(async () => {
    const [{ mesh, types, keywords, language }] = await Promise.all([
      unpack("searched"),
      details(),
    ]);
    return store.papers.map(
      ({ row, id, title, authors, journal, year, pmid, doi, details: more }) => ({
        row,
        id,
        title,
        authors,
        journal,
        year,
        pmid,
        doi,
        abstract: more.abstract,
        conclusion: more.conclusion,
        mesh: mesh[row],
        types: types[row],
        keywords: keywords[row],
        language: language[row],
      }),
    );
  });
  const index = once(async () => new Index(await whole(), tables));
  const written = { csv: once(() => unpack("csv")), ris: once(() => unpack("ris")) };
  return {
    /** Builds the index in small steps, so that neither the reader nor the first search waits. */
    async prepare() {
      const built = await index();
      while (!built.prepare()) await new Promise((done) => setTimeout(done));
      // The browser compiles code when it first runs, which would slow the reader's first search.
      built.search('stud* OR "of the"', { typing: true });
    },
    async details(ids) {
      await details();
      return ids.map((id) => paperWith(id).details);
    },
    // Every search is read as if it were still being typed, so that a reload gives the same list.
    search: async (text) => (await index()).search(text, { typing: true }),
    async file(format, ids) {
      const all = await whole();
      const papers = ids.map((id) => all[paperWith(id).row]);
      return paperFile(format, papers, await written[format]());
    },
  };
}
