// A program that was written against the docs of version 0.1.0 works with this build.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ACTION } from '../support/action.ts';
import { ROOT, runWitness } from '../support/command.ts';
import { writeFiles } from '../support/folder.ts';
import { connectMcp, type Mcp } from '../support/mcp.ts';
import {
  copyProject,
  expectKept,
  expectNothingMoreRequired,
  factsOf,
  filesIn,
  readJson,
  RELEASED,
  runNode,
  serveSite,
} from './release.ts';

const { cwd } = copyProject();
const url = await serveSite();

const subjectsAfter = (prefix: string) =>
  Object.keys(RELEASED).flatMap((subject) => (subject.startsWith(prefix) ? subject.slice(prefix.length) : []));

function flagsIn(help: string) {
  const [, ...options] = help.split(/\n(?=\s+--?[a-z])/);
  return options.map((text) => ({
    names: /^\s*((?:-\w, )?--[\w-]+)/.exec(text)?.[1]!.split(', ') ?? [],
    choices: /\[choices:\s([^\]]*)/.exec(text)?.[1]!.match(/[\w-]+/g),
    isRequired: text.includes('[required]'),
  }));
}

describe('the command line', () => {
  it.for(subjectsAfter('flags of '))('%s has its flags, and requires no new one', async (command) => {
    const { code, stdout } = await runWitness([command, '--help'], { cwd });
    expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(`^witness ${command}\\b`) });
    const flags = flagsIn(stdout);
    for (const fact of RELEASED[`flags of ${command}`]!) {
      const [name, ...value] = fact.split(' ') as [string, ...string[]];
      const flag = flags.find(({ names }) => names.includes(name));
      if (flag?.choices) expect(flag.choices).toContain(value[0]);
      if (flag) continue;
      // The help may hide a flag. It is still accepted if only the made-up one beside it is refused.
      const { stderr } = await runWitness([command, name, ...value, '--zzzzzz'], { cwd });
      expect(stderr, fact).toContain('Unknown argument: zzzzzz.');
    }
    const required = flags.filter(({ isRequired }) => isRequired).map(({ names }) => `${command} ${names.at(-1)}`);
    expectNothingMoreRequired('required flags', required);
  });

  it.for([
    ['error of --zzzzzz', ['--zzzzzz'], 2],
    ['error of parts/invalid.json', ['parts/invalid.json'], 2],
    ['probe', ['probe', url], 1],
  ] as const)('%s has its exit code and JSON keys', async ([subject, args, code]) => {
    const run = await runWitness([...args, '--json'], { cwd });
    expect(run.code, run.output).toBe(code);
    expectKept(subject, factsOf(run.json));
  });

  it('init writes the same files', async () => {
    expect((await runWitness(['init'], { cwd })).code).toBe(0);
    expectKept('init', filesIn(join(cwd, 'witness-starter')));
  });
});

describe('the package', () => {
  it('has its name, commands, subpaths and the files that users point at', async () => {
    const { name, bin } = readJson(ROOT, 'package.json');
    const isThere = (file: string) => existsSync(join(ROOT, file));
    const subpaths = ['', '/spec.schema.json', '/package.json'].map((path) => name + path);
    await runNode(['-e', `for (const path of ${JSON.stringify(subpaths)}) require.resolve(path)`], cwd);
    expectKept('package', [
      `name ${name}`,
      ...Object.keys(bin).flatMap((command) => (isThere(bin[command]) ? `bin ${command}` : [])),
      ...subpaths.map((path) => `import ${path}`),
      ...RELEASED.package!.filter(isThere),
    ]);
  });

  it('exports its values', async () => {
    const list = `for (const [name, value] of Object.entries(await import('witness-verify'))) console.log(name + ': ' + typeof value)`;
    expectKept('exports', (await runNode(['--input-type=module', '-e', list], cwd)).split('\n'));
  });

  it('exports its types', async () => {
    writeFiles(cwd, { 'types.mts': `export type { ${RELEASED.types!.join(', ')} } from 'witness-verify';` });
    const options = '--noEmit --skipLibCheck --module nodenext'.split(' ');
    expect(await runNode([join(ROOT, 'node_modules/typescript/bin/tsc'), 'types.mts', ...options], cwd)).toBe('');
  });
});

describe('a program that uses the library', () => {
  let returned: Record<string, object>;
  beforeAll(async () => {
    returned = JSON.parse(await runNode(['program.mjs', url], cwd));
  });

  it.for(subjectsAfter('program '))('gets the same from %s', (call) => {
    expect(returned[call]).not.toHaveProperty('threw');
    expectKept(`program ${call}`, factsOf(returned[call]));
  });
});

describe('the MCP server', () => {
  let mcp: Mcp;
  beforeAll(async () => {
    mcp = await connectMcp({ cwd });
  });
  afterAll(() => mcp.close());

  it('has its tools and their arguments, and requires no new one', () => {
    type Schema = { type?: string | string[]; anyOf?: Schema[]; oneOf?: Schema[] };
    const typesOf = ({ type = [], anyOf = [], oneOf = [] }: Schema): string[] =>
      [type, ...[...anyOf, ...oneOf].map(typesOf)].flat();
    const tools = mcp.tools.filter(({ name }) => RELEASED['mcp tools']!.includes(name));
    const facts = tools.flatMap(({ name, inputSchema: { properties = {} } }) => [
      name,
      ...Object.keys(properties).flatMap((key) => typesOf(properties[key]!).map((type) => `${name}(${key}: ${type})`)),
    ]);
    expectKept('mcp tools', facts);
    const required = tools.flatMap(
      ({ name, inputSchema }) => inputSchema.required?.map((key) => `${name}(${key})`) ?? [],
    );
    expectNothingMoreRequired('mcp required', required);
  });

  const checks = [
    { action: 'click', selector: '#switch' },
    { action: 'expect_text', selector: '#state', text: 'Lit' },
  ];
  it.for([
    ['verify_spec that passes', { specPath: 'served/passes.json' }],
    ['verify_spec that fails', { specPath: 'served/fails.json', out: 'out/mcp' }],
    ['verify_spec with no verdict', { specPath: 'parts/invalid.json' }],
    ['verify_url', { url, checks }],
    ['inspect_page', { url }],
    ['health', {}],
  ] as const)('answers %s with the same keys', async ([subject, args]) => {
    const { json, isError = false, structuredContent } = await mcp.call(subject.split(' ')[0]!, args);
    expectKept(`mcp ${subject}`, factsOf({ ...json, isError, structuredContent }));
  });
});

it('the Action has its inputs, their defaults and its outputs, and requires no new input', () => {
  const inputs = Object.entries<{ default?: string; required?: boolean }>(ACTION.inputs);
  expectKept('action', [
    ...inputs.flatMap(([name, input]) => [`input ${name}`, `input ${name} = ${input.default}`]),
    ...Object.keys(ACTION.outputs).map((name) => `output ${name}`),
  ]);
  const required = inputs.filter(([, input]) => input.required && input.default === undefined).map(([name]) => name);
  expectNothingMoreRequired('action required', required);
});
