// Bundles the report into dist/report.cjs, with its styles and its browser script inlined.
import { createHash } from 'node:crypto';
import { build } from 'esbuild';

async function inlined(entry: string): Promise<string> {
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, minify: true, write: false });
  return outputFiles.map((file) => file.text.trim()).join('');
}

const [styles, script] = await Promise.all([
  inlined('report-ui/src/styles/report.css'),
  inlined('report-ui/src/client/main.ts'),
]);
const scriptSha256 = createHash('sha256').update(script).digest('base64');

await build({
  entryPoints: ['report-ui/src/index.ts'],
  outfile: 'dist/report.cjs',
  bundle: true,
  minify: true,
  format: 'cjs',
  platform: 'node',
  target: 'es2023',
  define: { INLINED: JSON.stringify({ styles, script, scriptSha256 }) },
});
