import { TOOLS, type Tool } from '@vayl/runtime';
import { Hono } from 'hono';
import type { Env } from '../env.ts';
import { REQUEST_ID } from '../middleware/request-id.ts';
import { only } from './only.ts';

const ref = (kind: string, name: string) => ({ $ref: `#/components/${kind}/${name}` });
const json = (schema: object) => ({ 'application/json': { schema } });
const response = (description: string, schema: object) => ({ description, content: json(schema) });

const RESULT = ref('schemas', 'Result');
const ERROR = ref('schemas', 'Error');
const EITHER = { oneOf: [RESULT, ERROR] };

const RESPONSES = {
  200: response('The tool ran.', RESULT),
  400: response('The body is not a JSON object, or X-Vayl-User is malformed.', ERROR),
  401: response('The credential is missing, unknown or revoked.', ERROR),
  403: response("The caller's role or scopes forbid the call, or the Origin is not allowed.", EITHER),
  413: response('The body is larger than VAYL_MAX_BODY.', ERROR),
  421: response('The Host is not in VAYL_ALLOWED_HOSTS.', ERROR),
  422: response('The arguments are wrong. The result says how.', RESULT),
  429: response('A rate limit or budget is used up. See Retry-After.', EITHER),
  500: response('The call failed. The server log has the reason, under the request id.', EITHER),
  503: response('The database or a model is unavailable.', EITHER),
};

const COMPONENTS = {
  securitySchemes: {
    bearer: { type: 'http', scheme: 'bearer', description: 'An API key from create_principal, or an OIDC token.' },
  },
  parameters: {
    User: {
      name: 'X-Vayl-User',
      in: 'header',
      description: 'Pins the request to one user_id.',
      schema: { type: 'string', minLength: 1 },
    },
    RequestId: {
      name: 'X-Request-ID',
      in: 'header',
      description: 'Echoed in the response, and written on the log lines for this request.',
      schema: { type: 'string', pattern: REQUEST_ID.source },
    },
  },
  schemas: {
    Result: {
      type: 'object',
      required: ['result', 'data'],
      properties: {
        result: { type: 'string', description: 'The reply, written for a model.' },
        data: { description: 'The reply, structured for a program.' },
      },
    },
    Error: { type: 'object', required: ['error'], properties: { error: { type: 'string' } } },
  },
  responses: RESPONSES,
};

function operation({ name, title, description, set, schema }: Tool) {
  return {
    operationId: name,
    summary: title,
    description,
    tags: [set],
    parameters: Object.keys(COMPONENTS.parameters).map((parameter) => ref('parameters', parameter)),
    requestBody: { required: true, content: json(schema) },
    responses: Object.fromEntries(Object.keys(RESPONSES).map((status) => [status, ref('responses', status)])),
  };
}

export function openApiRoute(version: string): Hono<Env> {
  const document = {
    openapi: '3.1.0',
    info: { title: 'Vayl REST API', version },
    security: [{ bearer: [] }],
    paths: Object.fromEntries(TOOLS.map((tool) => [`/v1/tools/${tool.name}`, { post: operation(tool) }])),
    components: COMPONENTS,
  };
  return new Hono<Env>().get('/v1/openapi.json', (c) => c.json(document)).all(only('GET'));
}
