import { request } from './request.ts';

export interface Endpoint {
  baseUrl: string;
  apiKey: string | undefined;
}

const PROTOCOL_HEADERS = ['accept', 'content-type', 'user-agent', 'anthropic-version'];
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Options that keep either SDK to the endpoint it is given. Left alone, they take keys, addresses, headers and a
 * log level from the environment, so one provider's credentials could reach another, or a prompt the logs.
 */
export function sdkOptions({ baseUrl, apiKey }: Endpoint) {
  return {
    baseURL: baseUrl,
    apiKey: 'set in fetch',
    logLevel: 'off' as const,
    // The SDKs would honour any Retry-After, however long.
    maxRetries: 0,
    // `attempt` keeps the deadline. The SDKs' own is ten minutes, and Anthropic's refuses long replies unless one is set.
    timeout: LONGEST_TIMER_MS,
    fetch(url: string | URL | Request, init?: RequestInit): Promise<Response> {
      const headers = [...new Headers(init?.headers)].filter(([name]) => PROTOCOL_HEADERS.includes(name));
      if (apiKey) headers.push(['authorization', `Bearer ${apiKey}`]);
      return request(String(url), { ...init, headers: Object.fromEntries(headers) });
    },
  };
}
