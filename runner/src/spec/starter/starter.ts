// The files that `init` writes.
import { formatSpec, type SpecInput } from '@witness/shared-schema';

const PAGE = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Starter</title>
    <style>
      body { display: grid; place-content: center; min-height: 100vh; margin: 0; font: 18px system-ui, sans-serif; text-align: center; }
      button { padding: 0.6em 1.6em; border: 0; border-radius: 8px; background: #4f46e5; color: #fff; font: inherit; cursor: pointer; }
    </style>
  </head>
  <body>
    <h1>Counter</h1>
    <p id="count">Clicked: 0</p>
    <button id="add">Add one</button>
    <script>
      let count = 0;
      document.querySelector('#add').addEventListener('click', () => {
        document.querySelector('#count').textContent = 'Clicked: ' + ++count;
      });
    </script>
  </body>
</html>
`;

const counterSpec = ($schema: string, title: string, expected: string): SpecInput => ({
  $schema,
  title,
  serve: '.',
  steps: [
    { action: 'goto', path: '/index.html' },
    { action: 'expect_text', selector: '#count', text: 'Clicked: 0', exact: true },
    { action: 'click', selector: '#add' },
    { action: 'expect_text', selector: '#count', text: expected, exact: true },
    { action: 'screenshot', name: 'after-click' },
  ],
});

/** The starter folder's files by name. `schema` is where an editor finds the JSON Schema. */
export const starterFiles = (name: string, schema: string): Record<string, string> => ({
  'index.html': PAGE,
  [`${name}.spec.json`]: formatSpec(counterSpec(schema, 'A click adds one', 'Clicked: 1')),
  [`${name}.fail.json`]: formatSpec(counterSpec(schema, 'A click adds two (fails on purpose)', 'Clicked: 2')),
});
