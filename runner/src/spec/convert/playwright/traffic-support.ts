// The functions that an exported file defines for checks of requests and downloads. See support-code.ts.
export const TRAFFIC_SUPPORT = {
  fieldsOf: String.raw`/** Each value under its path, such as items[].name. */
const fieldsOf = (value«: unknown», name = '')«: string[][]» =>
  typeof value !== 'object' || value === null
    ? [[name || 'body', String(value)]]
    : Object.entries(value).flatMap(([key, inner]) =>
        fieldsOf(inner, /^(\d+|(?=(.*\d){3})[\w-]{8,})$/.test(key) ? name + '[]' : name ? name + '.' + key : key),
      );`,

  watchRequests: String.raw`/** Gives the function that lists the calls which were answered since: a batch of GraphQL has several. */
async function watchRequests(context«: BrowserContext», method«: RegExp», address«: RegExp») {
  const calls«: object[]» = [];
  const parse = (text = '') => {
    try {
      return JSON.parse(text);
    } catch {
      return undefined;
    }
  };
  // Playwright leaves out a body that holds a file or a blob, but Chromium has it.
  const bodies = new Map«<string, Promise<string>>»();
  const session = await context.newCDPSession(context.pages()[0]«!»).catch(() => undefined);
  session?.on('Network.requestWillBeSent', ({ requestId, request }) => {
    if (!request.hasPostData || !address.test(request.url)) return;
    bodies.set(request.url, session.send('Network.getRequestPostData', { requestId }).then(({ postData }) => postData, () => ''));
  });
  await session?.send('Network.enable');
  context.on('response', async (response) => {
    const [request, status] = [response.request(), response.status()];
    if (!method.test(request.method()) || !address.test(request.url()) || status === 307 || status === 308) return;
    const [text, type] = [request.postData() ?? (await bodies.get(request.url())) ?? '', request.headers()['content-type'] ?? ''];
    const entries = /form-/.test(type) ? [...(await new Response(text, { headers: { 'content-type': type } }).formData())] : [];
    const form = entries.map(([name, value]) => [name, typeof value === 'string' ? value.replace(/\r\n/g, '\n') : value.name]);
    const json = parse(form.find(([name]) => name === 'operations')?.[1] ?? text);
    const actionArguments = parse(form.find(([name]) => name === '0')?.[1]);
    const plain = form.map(([name = '', value]) => [name.replace(actionArguments ? /^_?\d+_/ : '', '').replace(/\[\d+\]/g, '[]'), value]);
    for (const [index, call] of (Array.isArray(json) && json.length > 0 ? json : [json]).entries()) {
      const [, name, field] = /^\s*(?:\w+\s*(\w*)[^{]*)?\{\s*(?:\w+\s*:\s*)?(\w+)/.exec(call?.query ?? '') ?? [];
      const operation = call?.jsonrpc ? call.method : call?.operationName || name || field;
      if (index > 0 && !operation) break;
      const body = operation ? (call.variables ?? call.params) : (json ?? actionArguments ?? text);
      // An answer that the page never reads is never handed over.
      const answer = operation && [parse(await Promise.race([response.text().catch(() => ''), new Promise«<string>»((done) => setTimeout(done, 2000, ''))]))].flat()[index];
      calls.push({
        operation,
        status,
        statusClass: Math.floor(status / 100) + 'xx',
        isAccepted: status < 400,
        errors: [answer?.errors ?? answer?.error ?? []].flat().length > 0,
        fields: [...plain, ...fieldsOf(body), ...new URL(request.url()).searchParams],
      });
    }
  });
  return () => calls;
}`,

  mock: String.raw`/** Answers the matching requests in place of the server. With only a delay, they then go on to it. */
async function mock(context«: BrowserContext», address«: RegExp», how«: { method?: string; operation?: string; times?: number; delay?: number; fail?: boolean; response?: object }») {
  let uses = 0;
  await context.route(address, async (route, request) => {
    const isOperation = !how.operation || (request.postData() ?? '').split(/[^\w.\/-]+/).includes(how.operation);
    if ((how.method && how.method !== request.method()) || !isOperation || uses++ >= (how.times ?? Infinity)) return route.fallback();
    await new Promise((done) => setTimeout(done, how.delay));
    await (how.fail ? route.abort() : how.response ? route.fulfill(how.response) : route.fallback());
  });
}`,

  readCsv: String.raw`/** The rows of a table, with the header first. */
function readCsv(text«: string») {
  const [header = ''] = text.split('\n');
  const [delimiter] = [',', ';', '\t'].sort((one, other) => header.split(other).length - header.split(one).length);
  const cell = new RegExp('(?:"((?:[^"]|"")*)"|([^' + delimiter + '\\r\\n]*))(' + delimiter + '|\\r?\\n|$)', 'g');
  const rows«: string[][]» = [[]];
  for (const [, quoted, plain = '', end] of text.matchAll(cell)) {
    rows[rows.length - 1]?.push(quoted?.replace(/""/g, '"') ?? plain);
    if (end !== delimiter) rows.push([]);
  }
  return rows.filter((row) => row.join('') !== '');
}`,
};
