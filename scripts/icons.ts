import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { initWasm, Resvg } from '@resvg/resvg-wasm';

// Chrome takes no SVG icons, so the manifest's PNGs are drawn from public/icons/icon.svg.
const folder = new URL('../public/icons/', import.meta.url);
await initWasm(await readFile(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm')));
const svg = await readFile(new URL('icon.svg', folder), 'utf8');
for (const size of [16, 32, 48, 128]) {
  const picture = new Resvg(svg, { fitTo: { mode: 'width', value: size } }).render();
  await writeFile(new URL(`${size}.png`, folder), picture.asPng());
}
