// Starts the offline report, whose analysis is packed into the page.
import { start } from "#shell/router.js";
import { embeddedSource, unpack } from "#store/embedded.js";
import { setAnalysis } from "#store/store.js";
import { afterPaint } from "#ui/dom.js";

const [papers, review] = await Promise.all([unpack("papers"), unpack("review")]);
const source = embeddedSource(papers.tables);
setAnalysis({ source, papers, review });
await start();
// The first screen is painted before the abstracts are unpacked.
await afterPaint();
performance.mark("painted");
await source.prepare();
performance.mark("indexed");
