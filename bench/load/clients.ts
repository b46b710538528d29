import { Pool } from 'undici';

/** Calls a tool and resolves to its text. Any outcome but `ok` rejects, so that errors never count as speed. */
export type CallTool = (tool: string, args: object) => Promise<string>;

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH';

/** Posts JSON over kept-alive connections. `fetch` would cost more than the server does. */
export function poster(url: string, key?: string): (path: string, body?: object, method?: Method) => Promise<string> {
  const pool = new Pool(url, { connections: 64 });
  const headers = {
    ...(key ? { authorization: `Bearer ${key}` } : {}),
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  return async (path, body, method = 'POST') => {
    const response = await pool.request({ path, method, headers, body: JSON.stringify(body) });
    const text = await response.body.text();
    if (response.statusCode !== 200) throw new Error(`${path} answered ${response.statusCode}: ${text.slice(0, 300)}`);
    return text;
  };
}

export function overRest(url: string, key: string): CallTool {
  const post = poster(url, key);
  return async (tool, args) => JSON.parse(await post(`/v1/tools/${tool}`, args)).result;
}

export function overMcp(url: string, key: string, path = '/mcp'): CallTool {
  const post = poster(url, key);
  return async (name, args) => {
    const stream = await post(path, { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } });
    const { result } = JSON.parse(stream.slice(stream.indexOf('data: ') + 'data: '.length));
    const failed = !result || result.isError || (result._meta?.['vayl/outcome'] ?? 'ok') !== 'ok';
    if (failed) throw new Error(`${name} failed: ${stream.slice(0, 300)}`);
    return result.content[0].text;
  };
}
