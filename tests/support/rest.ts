import { randomBytes } from 'node:crypto';

export interface Reply<Data> {
  status: number;
  text: string;
  data: Data;
}

// biome-ignore lint/suspicious/noExplicitAny: tests look into replies without declaring their shapes
type Loose = any;

export interface RestClient {
  url: string;
  key: string;
  call<Data = Loose>(tool: string, args?: object, headers?: Record<string, string>): Promise<Reply<Data>>;
  /** The data of a call that must succeed. */
  data<Data = Loose>(tool: string, args?: object): Promise<Data>;
  /** The text of a call that must succeed. */
  text(tool: string, args?: object): Promise<string>;
  /** Issues a key with this client's, and calls with the new one. */
  principal(args: object): Promise<RestClient & { id: string; tenant: string }>;
  /** The admin of a new tenant. This client must be the operator. */
  newTenant(): ReturnType<RestClient['principal']>;
}

export function restClient(url: string, key: string): RestClient {
  const succeed = async (tool: string, args?: object): Promise<Reply<Loose>> => {
    const reply = await client.call(tool, args);
    if (reply.status !== 200) throw new Error(`${tool} answered ${reply.status}: ${reply.text}`);
    return reply;
  };
  const client: RestClient = {
    url,
    key,
    async call(tool, args = {}, headers = {}) {
      const response = await fetch(`${url}/v1/tools/${tool}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json', ...headers },
        body: JSON.stringify(args),
      });
      const body: Loose = await response.json();
      return { status: response.status, text: body.result ?? body.error, data: body.data };
    },
    data: async (tool, args) => (await succeed(tool, args)).data,
    text: async (tool, args) => (await succeed(tool, args)).text,
    async principal(args) {
      const issued = await client.data('create_principal', { name: 'test', ...args });
      return { ...restClient(url, issued.key), id: issued.id, tenant: issued.tenant };
    },
    newTenant: () => client.principal({ role: 'admin', tenant: `t_${randomBytes(6).toString('hex')}` }),
  };
  return client;
}
